import { describe, expect, test } from 'vitest';
import { entriesOf, manifest, observe, withVolume } from './scenarios.fixtures.ts';

describe('volumes', () => {
  test.each([
    { hostPath: { path: '/var/log' } },
    { downwardAPI: { items: [{ path: 'name', fieldRef: { fieldPath: 'metadata.name' } }] } },
    { secret: { secretName: 'absent', optional: true } },
    { projected: { sources: [{ serviceAccountToken: { path: 'token' } }] } },
  ])('%j is mounted and unmounted with no driver', (source) => {
    const { run, podAt, goneAt, calls } = observe([
      { at: 0, apply: withVolume(source) },
      { at: 5, delete: { pod: 'web' } },
    ]);
    expect(podAt(4).row).toEqual(['1/1', 'Running']);
    expect(entriesOf(run, 'volume').at(-1).state).toBe('unmounted');
    expect(calls('NodePublishVolume')).toEqual([]);
    expect(goneAt).toBeLessThan(8);
  });

  test.each([
    ['Secret', { secret: { secretName: 'late' } }],
    ['Secret', { projected: { sources: [{ secret: { name: 'late' } }] } }],
    ['ConfigMap', { projected: { sources: [{ configMap: { name: 'late' } }] } }],
  ])('a pod waits for the %s of %j, in its own namespace', (kind, source) => {
    const late = (at, namespace) => ({ at, apply: { kind, metadata: { name: 'late', namespace } } });
    const { podAt, events } = observe([
      late(0, 'other'),
      { at: 0, apply: withVolume(source) },
      late(5, 'default'),
    ]);
    expect(events('FailedMount')[0].message).toBe(
      `MountVolume.SetUp failed for volume "data" : ${kind.toLowerCase()} "late" not found`,
    );
    expect([4, 15].map((time) => podAt(time).row[1])).toEqual(['ContainerCreating', 'Running']);
  });

  test('a claim that two pods share is staged once, and unstaged after the last', () => {
    const { calls } = observe(
      ['a', 'b'].flatMap((pod, index) => [
        { at: 0, apply: withVolume({ persistentVolumeClaim: { claimName: 'shared' } }, pod) },
        { at: 5 + 5 * index, delete: { pod } },
      ]),
    );
    expect(calls('NodeStageVolume')).toHaveLength(1);
    expect(calls('NodeUnstageVolume').map(({ t }) => t > 10)).toEqual([true]);
  });
});

describe.each(['httpGet', 'tcpSocket', 'grpc'])('a %s probe', (kind) => {
  const probed = (type, app) =>
    observe(
      [{ at: 0, apply: manifest('web', { app: { [type]: { [kind]: { port: 80 }, periodSeconds: 1 } } }) }],
      { duration: 20, behaviors: { app } },
    );

  test('of readiness follows the health of the app', () => {
    const { podAt, events } = probed('readinessProbe', { healthyAfter: 4, unhealthyAfter: 10 });
    expect([3, 7, 12, 15].map((time) => podAt(time).row[0])).toEqual(['0/1', '1/1', '1/1', '0/1']);
    expect(events('Unhealthy')[0].message).toMatch(/^Readiness probe failed: ./);
  });

  test('of liveness restarts the app at the third failure', () => {
    const { events } = probed('livenessProbe', { unhealthyAfter: 10 });
    expect(events('Unhealthy')).toHaveLength(3);
    expect(events('Killing').map(({ message }) => message)).toEqual([
      'Container app failed liveness probe, will be restarted',
    ]);
  });
});

test('a probe of a port name that the container lacks errors, and never passes', () => {
  const app = { readinessProbe: { httpGet: { port: 'http' }, periodSeconds: 1 } };
  const { podAt, events } = observe([{ at: 0, apply: manifest('web', { app }) }], { duration: 10 });
  expect(podAt(10).row[0]).toBe('0/1');
  expect(events('Unhealthy')[0].message).toContain('probe errored');
});

describe('pulls', () => {
  test('go one at a time, and are announced before they queue', () => {
    const { calls, events } = observe([
      { at: 0, fault: { call: 'PullImage', pod: 'a', delay: 8 } },
      { at: 0, apply: manifest('a') },
      { at: 2, apply: manifest('b') },
    ]);
    const [first, second] = calls('PullImage');
    expect(second.t).toBeCloseTo(first.end, 1);
    expect(events('Pulling')[1].t).toBeLessThan(4);
  });

  test('have no deadline', () => {
    const { calls } = observe([
      { at: 0, fault: { call: 'PullImage', delay: '5m' } },
      { at: 0, apply: manifest() },
    ]);
    expect(calls('PullImage').map(({ error, end }) => [error, end > 300])).toEqual([[undefined, true]]);
  });
});

test('a kubelet that has not listed containers for 3 min takes in no new pod', () => {
  const { run } = observe([
    { at: 0, fault: { call: 'ListContainers', fail: 'broken', for: 220 } },
    { at: 200, apply: manifest() },
  ]);
  expect(entriesOf(run, 'worker')[0].t).toBeGreaterThan(220e6);
});

test('a static pod that refers to an API object is refused, with a note', () => {
  const { notes, calls } = observe([{ at: 0, writeStatic: withVolume({ configMap: { name: 'c' } }) }]);
  expect(notes.join()).toContain('static pods may not reference configmaps');
  expect(calls('RunPodSandbox')).toEqual([]);
});

test('a behavior for pod/container wins over one for the container', () => {
  const steps = ['a', 'b'].map((name) => ({ at: 0, apply: manifest(name, { restartPolicy: 'Never' }) }));
  const behaviors = { app: { exit: { after: 2, code: 1 } }, 'b/app': { exit: { after: 2, oom: true } } };
  const { pods } = observe(steps, { behaviors });
  expect(['a', 'b'].map((name) => pods.findLast(({ pod }) => pod === name).row[1])).toEqual([
    'Error',
    'OOMKilled',
  ]);
});

test('an eviction marks the pod as disrupted to the end', () => {
  const { pods } = observe([
    { at: 0, apply: manifest() },
    { at: 5, evict: { pod: 'web' } },
  ]);
  expect(pods.at(-1).op).toBe('DELETED');
  expect(pods.at(-1).status.conditions).toContainEqual({
    type: 'DisruptionTarget',
    status: 'True',
    reason: 'EvictionByEvictionAPI',
  });
});
