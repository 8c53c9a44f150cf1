import { expect, test } from 'vitest';
import { trace } from '../index.ts';
import { withSettings, withSteps } from './edit.ts';
import { parseScenario } from './parse.ts';

const POD = '{ kind: Pod, metadata: { name: web }, spec: { containers: [ { name: app, image: app } ] } }';
const DELETE = { steps: [{ delete: { pod: 'web' } }] };

test('a step goes in at its time, and comments and captions stay', () => {
  const text = `# mine\nversion: 1\nsteps:\n  - at: 0s # first\n    apply: ${POD}\n  - at: 9s\n    caption: Later\n`;
  expect(withSteps(text, 4_500_000, DELETE)).toBe(
    `# mine\nversion: 1\ncaptionsUntil: 4.5s\nsteps:\n  - at: 0s # first\n    apply: ${POD}\n  - at: 4.5s\n    delete: { pod: web }\n  - at: 9s\n    caption: Later\n`,
  );
});

test.each([
  ['no steps', 'version: 1'],
  ['empty steps', 'version: 1\nbehaviors:\nsteps:'],
  ['JSON', '{"version": 1, "steps": [{"at": 70, "apiOutage": {}}]}'],
])('a step and a behavior are added to a scenario with %s', (_name, text) => {
  const { steps, behaviors } = parseScenario(
    withSteps(text, 61_000_000, { ...DELETE, behaviors: { app: { sigterm: 'ignore' } } }),
  );
  expect(steps[0]).toMatchObject({ delay: 61_000_000, action: { verb: 'delete' } });
  expect(behaviors.get('app')).toEqual({ sigterm: 'ignore' });
});

test('bare manifests become the scenario that they stand for', () => {
  const manifests = `# the app\n${POD}\n---\n{ kind: ConfigMap, metadata: { name: settings } }\n`;
  const scenario = withSettings(manifests, { seed: 1 });
  expect(scenario).toContain('# the app');
  expect(trace(scenario)).toEqual(trace(manifests));
});

test('a setting is replaced, added above the steps, or removed', () => {
  expect(
    withSettings('version: 1\nseed: 2\ntitle: x\nsteps: []\n', {
      seed: 3,
      kubelet: '1.34',
      title: undefined,
    }),
  ).toBe('version: 1\nseed: 3\nkubelet: "1.34"\nsteps: []\n');
});
