import { expect, test } from 'vitest';
import { NODE_LABELS } from '../../kubernetes/node.ts';
import { requestOf } from '../../kubernetes/resources.ts';
import { create, oneCpu, remove } from '../../simulation/bugs.fixtures.ts';
import { entriesOf, observe } from '../../simulation/scenarios.fixtures.ts';
import { rejectionsOf } from './predicates.ts';

const NODE = {
  allocatable: { pods: 3, cpu: 2000, memory: 2 ** 30, 'ephemeral-storage': 2 ** 30 },
  labels: NODE_LABELS,
  taints: [],
};
const asking = (requests, more = {}) => ({ name: 'app', resources: { requests }, ...more });
const spec = (container = {}, more = {}) => ({ containers: [container], ...more });
const port = (more = {}) => spec({ ports: [{ containerPort: 80, hostPort: 80, ...more }] });
const terms = (...nodeSelectorTerms) =>
  spec(
    {},
    { affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } } },
  );
const label = (key, operator, ...values) => ({ matchExpressions: [{ key, operator, values }] });

test.each([
  ['an exact fit', spec(asking({ cpu: 1 })), [spec(asking({ cpu: '1000m' }))], undefined],
  ['a millicore too many', spec(asking({ cpu: '1001m' })), [spec(asking({ cpu: 1 }))], 'OutOfcpu'],
  ['too much memory', spec(asking({ memory: '2Gi' })), [], 'OutOfmemory'],
  ['too much disk', spec(asking({ 'ephemeral-storage': '2Gi' })), [], 'OutOfephemeral-storage'],
  ['a full node, before anything else', spec(asking({ cpu: 9 })), [spec(), spec(), spec()], 'OutOfpods'],
  ['a standard label', spec({}, { nodeSelector: { 'kubernetes.io/os': 'linux' } }), [], undefined],
  ['another label', spec({}, { nodeSelector: { disk: 'ssd' } }), [], 'NodeAffinity'],
  [
    'one term of two',
    terms(label('disk', 'Exists'), label('kubernetes.io/arch', 'In', 'amd64')),
    [],
    undefined,
  ],
  ['NotIn a missing label', terms(label('disk', 'NotIn', 'ssd')), [], undefined],
  ['NotIn a present label', terms(label('kubernetes.io/os', 'NotIn', 'linux')), [], 'NodeAffinity'],
  ['DoesNotExist', terms(label('kubernetes.io/os', 'DoesNotExist')), [], 'NodeAffinity'],
  [
    'the name of the node',
    terms({ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['node'] }] }),
    [],
    undefined,
  ],
  ['an empty term', terms({}), [], 'NodeAffinity'],
  ['a taken port', port(), [port({ hostIP: '10.0.0.1' })], 'NodePorts'],
  ['another protocol', port({ protocol: 'UDP' }), [port()], undefined],
  ['another address', port({ hostIP: '10.0.0.2' }), [port({ hostIP: '10.0.0.1' })], undefined],
  ['another operating system', spec({}, { os: { name: 'windows' } }), [], 'PodOSNotSupported'],
])('admission of %s', (_, newcomer, others, reason) =>
  expect(rejectionsOf({ spec: newcomer }, others, NODE)[0]?.reason).toBe(reason),
);

test.each([
  ['NoExecute', [], ['TaintToleration']],
  ['NoSchedule', [], []],
  ['NoExecute', [{ key: 'team', value: 'db' }], []],
  ['NoExecute', [{ key: 'team', value: 'web' }], ['TaintToleration']],
  ['NoExecute', [{ operator: 'Exists' }], []],
  ['NoExecute', [{ operator: 'Exists', effect: 'NoSchedule' }], ['TaintToleration']],
])('a %s taint and the tolerations %j', (effect, tolerations, reasons) => {
  const node = { ...NODE, taints: [{ key: 'team', value: 'db', effect }] };
  const found = rejectionsOf({ spec: spec({}, { tolerations }) }, [], node);
  expect(found.map(({ reason }) => reason)).toEqual(reasons);
});

test('an init container is counted with the sidecars before it', () => {
  const [init, sidecar] = [asking({ cpu: 1 }), asking({ cpu: '200m' }, { restartPolicy: 'Always' })];
  const cpuWith = (...initContainers) => requestOf(spec(asking({ cpu: '100m' }), { initContainers }), 'cpu');
  expect([cpuWith(sidecar, init), cpuWith(init, sidecar), cpuWith(sidecar)]).toEqual([1200, 1000, 300]);
});

test.each([
  [
    'deleted',
    undefined,
    [{ reason: 'OutOfcpu', message: expect.stringContaining('used: 1000, capacity: 1000') }],
  ],
  ['force deleted', 0, []],
])('the CPU of a pod that is %s and still runs', (_, grace, rejections) => {
  const steps = [create(oneCpu), remove(5, grace), create(oneCpu, 'next', 6)];
  const { run } = observe(steps, { node: { cpu: 1 }, behaviors: { app: { sigterm: 'ignore' } } });
  expect(entriesOf(run, 'rejected')).toMatchObject(rejections);
});
