import fc from 'fast-check';
import { FAULTABLE_CALLS } from '../journal/calls.ts';
import { entriesOf, manifest } from './scenarios.fixtures.ts';

const { constantFrom: oneOf, record } = fc;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const between = (min, max) => fc.integer({ min, max });
/** Whole seconds make steps coincide, and milliseconds put them inside calls. */
const upTo = (seconds) =>
  fc.oneof(
    between(0, seconds),
    between(0, seconds * 1000).map((millis) => millis / 1000),
  );

const probe = maybe(
  record({
    httpGet: fc.constant({ port: 80 }),
    periodSeconds: between(1, 7),
    failureThreshold: between(1, 3),
    initialDelaySeconds: maybe(between(1, 4)),
  }),
);
const hook = maybe(record({ sleep: record({ seconds: between(0, 3) }) }));
const longRunning = record({
  startupProbe: probe,
  readinessProbe: probe,
  livenessProbe: probe,
  lifecycle: record({ postStart: hook, preStop: hook }),
});

const SCRATCH = { name: 'scratch', emptyDir: { sizeLimit: '20Gi' } };
const VOLUMES = [
  SCRATCH,
  { name: 'one', persistentVolumeClaim: { claimName: 'one' } },
  { name: 'two', persistentVolumeClaim: { claimName: 'two' } },
  { name: 'settings', configMap: { name: 'settings' } },
];

const podNamed = (name, usableVolumes, finalizers) =>
  record({
    app: longRunning,
    sidecar: maybe(longRunning),
    resources: maybe(
      oneOf({ requests: { cpu: '1200m' } }, { limits: { memory: '3Gi', 'ephemeral-storage': '30Gi' } }),
    ),
    priorityClassName: oneOf(undefined, undefined, 'system-node-critical'),
    hasInit: fc.boolean(),
    hasSecond: fc.boolean(),
    volumes: fc.subarray(usableVolumes),
    finalizers,
    restartPolicy: oneOf('Always', 'OnFailure', 'Never'),
    terminationGracePeriodSeconds: oneOf(3, 8, 30),
  }).map(({ app, sidecar, hasInit, hasSecond, finalizers, resources, ...spec }) =>
    manifest(name, {
      ...spec,
      metadata: { finalizers },
      initContainers: [
        hasInit && { name: 'init', image: 'init:1' },
        sidecar && { name: 'side', image: 'side:1', restartPolicy: 'Always', ...sidecar },
      ].filter(Boolean),
      containers: [
        {
          name: 'app',
          image: 'app:1',
          volumeMounts: spec.volumes.map(({ name }) => ({ name, mountPath: `/${name}` })),
          resources,
          ...app,
        },
        hasSecond && { name: 'second', image: 'second' },
      ].filter(Boolean),
    }),
  );
const apiPod = (name) => podNamed(name, VOLUMES, oneOf(undefined, undefined, ['example.com/hold']));

const exit = record({ after: upTo(12), code: oneOf(0, 1) });
const rarely = (arbitrary) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, arbitrary);
const behavior = record({
  exit: maybe(exit),
  sigterm: maybe(fc.oneof(exit, fc.constant('ignore'))),
  healthyAfter: maybe(upTo(6)),
  unhealthyAfter: maybe(upTo(25)),
  unkillable: rarely(upTo(15)),
  memory: rarely(record({ to: oneOf('1Gi', '4Gi', '8200Mi'), after: upTo(10), over: upTo(40) })),
  disk: rarely(record({ to: oneOf('25Gi', '45Gi'), over: upTo(40), volume: oneOf(undefined, 'scratch') })),
});

const pod = oneOf('a', 'b', 'etcd-node');
const fault = record({
  call: oneOf(...FAULTABLE_CALLS),
  pod: maybe(pod),
  for: upTo(20),
  effect: fc.oneof(record({ delay: upTo(8) }), record({ fail: oneOf('broken'), delay: maybe(upTo(3)) })),
}).map(({ effect, pod, ...fault }) => ({
  fault: { ...fault, ...effect, pod: /^List|^Status$|stageVolume$/i.test(fault.call) ? undefined : pod },
}));
const merge = oneOf(
  { metadata: { finalizers: null } },
  { metadata: { labels: { tier: 'web' } } },
  { spec: { containers: [{ name: 'app', image: 'app:2' }] } },
  { spec: { containers: [{ name: 'app', image: 'app:typo' }] } },
);
const writeStatic = record({ writeStatic: podNamed('etcd', [SCRATCH], oneOf(undefined)) });
const timed = (action, seconds) => fc.tuple(upTo(seconds), action).map(([at, verb]) => ({ at, ...verb }));

export const LAST_STEP_SECONDS = 25;

export const randomStep = timed(
  fc.oneof(
    { weight: 5, arbitrary: fault },
    { weight: 3, arbitrary: record({ delete: record({ pod, gracePeriod: oneOf(undefined, 0, 2) }) }) },
    record({ apply: fc.oneof(apiPod('a'), apiPod('b')) }),
    record({ patch: record({ pod, merge }) }),
    record({ evict: record({ pod }) }),
    record({ kill: record({ pod, container: oneOf(undefined, 'app', 'side') }) }),
    record({ apiOutage: record({ for: upTo(20) }) }),
    record({ runtimeOutage: record({ for: upTo(45) }) }),
    { weight: 2, arbitrary: record({ restartKubelet: record({ downFor: upTo(8) }) }) },
    record({ setBehavior: record({ pod: maybe(pod), container: oneOf('app', 'side'), behavior }) }),
    record({
      pressure: fc.oneof(
        record({ memory: oneOf('6Gi', '99%'), for: upTo(30) }),
        record({ disk: oneOf('50Gi', '88%'), for: upTo(30) }),
      ),
    }),
    fc.oneof(
      record({ shutdownNode: record({ downFor: upTo(8) }) }),
      record({ rebootNode: record({ downFor: upTo(8) }) }),
    ),
    oneOf({ startKubelet: {} }, { startNode: {} }, { endPressure: {} }, { endRuntimeOutage: {} }),
    writeStatic,
    fc.constant({ removeStatic: { pod: 'etcd' } }),
  ),
  LAST_STEP_SECONDS,
);

const settings = { kind: 'ConfigMap', metadata: { name: 'settings' }, data: { mode: 'on' } };

/** A few pods, and a run of mishaps. Every fault and outage ends by itself. */
export const randomScenario = record({
  seed: between(1, 1000),
  duration: fc.constant(75),
  node: oneOf(undefined, {
    evictionSoft: { 'memory.available': '3Gi' },
    evictionSoftGracePeriod: { 'memory.available': '15s' },
    evictionMaxPodGracePeriod: 5,
    evictionPressureTransitionPeriod: '20s',
    shutdownGracePeriod: '10s',
    shutdownGracePeriodCriticalPods: '4s',
  }),
  images: fc.constant({ 'app:typo': { missing: true } }),
  behaviors: record({ app: behavior, side: behavior, second: behavior, init: record({ exit }) }),
  steps: fc
    .tuple(
      timed(record({ apply: apiPod('a') }), 2),
      maybe(timed(record({ apply: apiPod('b') }), 5)),
      maybe(timed(writeStatic, 5)),
      timed(fc.constant({ apply: settings }), 4),
      fc.array(randomStep, { maxLength: 10 }),
    )
    .map((steps) => steps.flat().filter(Boolean)),
});

// Set PROPERTY_RUNS and PROPERTY_SEED for a longer hunt.
export const hunt = {
  numRuns: Number(process.env.PROPERTY_RUNS ?? 30),
  seed: Number(process.env.PROPERTY_SEED ?? 1),
};

/** Every API object, running container, ready sandbox and mount that a run ends with. */
export function leftovers(run) {
  const lastStates = (kind, keyOf) => [
    ...new Map(entriesOf(run, kind).map((entry) => [keyOf(entry), entry])).values(),
  ];
  const left = [
    ...lastStates('api', ({ pod }) => pod.uid).filter(({ op }) => op !== 'DELETED'),
    ...lastStates('container', ({ containerId }) => containerId).filter(({ state }) => state === 'running'),
    ...lastStates('sandbox', ({ sandboxId }) => sandboxId).filter(({ state }) => state === 'ready'),
    ...lastStates('volume', ({ pod, name }) => pod.uid + name).filter(({ state }) => state !== 'unmounted'),
  ];
  return left.map(({ kind, pod, name, state }) => [kind, pod.name, name, state].join(' '));
}
