import { expect, test } from 'vitest';
import { parseScenario } from '../../src/scenario/parse.ts';
import { scriptFor, withBehaviors } from './behavior-script.ts';

const behavior = (yaml) => parseScenario(`{version: 1, behaviors: {app: ${yaml}}}`).behaviors.get('app');

test.each([
  ['{}', ['touch /www/healthz', "trap 'sleep 0; exit 0' TERM", 'sleep 100000 & wait $!']],
  ['{exit: {after: 1m30s, code: 3}}', ['sleep 90 & wait $!', 'exit 3']],
  ['{exit: {after: 2, oom: true}}', ['sleep 2 & wait $!', 'exec tail /dev/zero']],
  ['{sigterm: {after: 500ms, code: 1}}', ["trap 'sleep 0.5; exit 1' TERM"]],
  ['{disk: {to: 1Ki, after: 2s}}', ['(sleep 2; head -c 1024 /dev/zero >"/tmp/fill") &']],
  ['{sigterm: {unhealthy: true}}', ["trap 'rm /www/healthz; sleep 0; exit 0' TERM"]],
  [
    '{healthyAfter: 4s, unhealthyAfter: 9s}',
    ['(sleep 4; touch /www/healthz) &', '(sleep 9; rm /www/healthz) &'],
  ],
])('the script for %s has %j', (yaml, lines) => {
  expect(scriptFor(behavior(yaml)).split('\n')).toEqual(expect.arrayContaining(lines));
});

test.each([
  ['{sigterm: ignore}', 'trap'],
  ['{unhealthyAfter: 0s}', 'touch'],
  ['{healthyAfter: 9s, unhealthyAfter: 4s}', 'touch'],
])('the script for %s has no %s', (yaml, word) => {
  expect(scriptFor(behavior(yaml))).not.toContain(word);
});

test('the most specific behavior wins, and takes the place of a command', () => {
  const scenario = parseScenario(`
version: 1
behaviors: {app: {exit: {code: 1}}, web/app: {exit: {code: 2}}, shop/web/app: {exit: {code: 3}}}
steps:
  - at: 0
    apply:
      kind: Pod
      metadata: {name: web, namespace: shop}
      spec:
        containers:
          - {name: app, image: app, command: [serve], env: [{name: MODE, value: fast}]}
          - {name: log, image: log, command: [sleep, '5']}`);
  const [app, log] = withBehaviors(scenario, scenario.steps[0].action.manifest).spec.containers;
  expect(app.command).toBeUndefined();
  expect(app.env).toEqual([
    { name: 'MODE', value: 'fast' },
    { name: 'BEHAVIOR', value: expect.stringMatching(/exit 3$/) },
  ]);
  expect(log.command).toEqual(['sleep', '5']);
});
