// Builders for scenarios. JSON is YAML, so a scenario is written as a plain object.
import { parseScenario } from '../scenario/parse.ts';
import { traceOf } from '../views/trace.ts';
import { simulate } from './simulation.ts';

export const manifest = (name = 'web', { app = {}, metadata = {}, ...spec } = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, ...metadata },
  spec: { containers: [{ name: 'app', image: 'app:1', ...app }], ...spec },
});

export const withVolume = (source, name = 'web') =>
  manifest(name, {
    app: { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
    volumes: [{ name: 'data', ...source }],
  });

export const runOf = (scenario, options?) =>
  simulate(parseScenario(JSON.stringify({ version: 1, ...scenario })), options);

export const entriesOf = (run, kind) => run.entries.filter((entry) => entry.kind === kind);

/** Runs the steps, and sorts what an observer sees. */
export function observe(steps, settings = {}) {
  const run = runOf({ steps, ...settings });
  const records = traceOf(run);
  const pods = records.filter(({ kind }) => kind === 'pod');
  return {
    run,
    pods,
    notes: entriesOf(run, 'note').map(({ text }) => text),
    calls: (name) => records.filter(({ call }) => call === name),
    events: (reason) => records.filter((record) => record.kind === 'event' && record.reason === reason),
    podAt: (time) => pods.findLast(({ t }) => t <= time),
    goneAt: pods.find(({ op }) => op === 'DELETED')?.t,
  };
}
