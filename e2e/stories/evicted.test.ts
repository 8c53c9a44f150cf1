import { expect } from 'vitest';
import { historyOf } from '../../src/views/views.fixtures.ts';
import { checkGroup, textOf } from './harness.ts';
import {
  call,
  event,
  EXITED,
  expectAbout,
  expectInOrder,
  expectOnRecord,
  Gi,
  GONE,
  graceGiven,
  graceUsed,
  lastOf,
  Mi,
  observer,
  SIGTERM,
  STARTED,
} from './observer.ts';

const DISK = 'ephemeral-storage';
const OUSTED = { kind: 'nodeKill' };
const EVICTED = { phase: 'Failed', reason: 'Evicted', running: [] };

function available(run, resource) {
  const { capacity, used } = run.nodeState()[resource];
  return capacity - used;
}

/** The story stops early, so this plays it on. */
function expectFiveMinutesOf(condition, story, now) {
  const longer = observer(historyOf(textOf(story).replace(/^duration: .*/m, 'duration: 6m')), now);
  longer.at(now + 285).nodeShows({ conditions: expect.arrayContaining([condition]) });
  longer.at(now + 315).nodeShows({ conditions: ['Ready'] });
}

const expectPressure = (run, condition) =>
  expect(run.nodeState().conditions.toSorted()).toEqual([condition, 'Ready']);

checkGroup('Why was my pod evicted or stopped?', {
  'memory-pressure': {
    captions: {
      'Three pods share': (run) => {
        expect(run.history.run.node.thresholds).toMatchObject([{ bytes: 500 * Mi }]);
        expect(run.at(10).uses('cache', 'memory')).toBeGreaterThan(run.at(2).uses('cache', 'memory'));
      },
      'db is the biggest': (run) => {
        const request = (pod) => run.spec(pod).containers[0].resources.requests.memory;
        expect([run.uses('db', 'memory'), request('db')]).toEqual([2 * Gi, '2560Mi']);
        expect([run.uses('api', 'memory'), request('api')]).toEqual([900 * Mi, '100Mi']);
        expect(run.at(18).uses('cache', 'memory')).toBeLessThan(2 * Gi);
        expect(run.spec('api').priority).toBeGreaterThan(0);
      },
      'Less than 500Mi is left': (run) => {
        expect(available(run, 'memory')).toBeLessThan(500 * Mi);
        run.nodeShows({ conditions: ['Ready'] });
      },
      MemoryPressure: (run) => {
        expectPressure(run, 'MemoryPressure');
        expectInOrder(run.time('cache', OUSTED), run.now);
        const equals = observer(
          historyOf(textOf('memory-pressure').replace('priority: 1000', 'priority: 0')),
          0,
        );
        expect(equals.labels.filter((pod) => equals.times(pod, OUSTED).length > 0)).toEqual(['api']);
      },
      'A hard threshold': (run) => {
        expectAbout(graceUsed(run, 'cache'), 2);
        run.shows('cache', { ...EVICTED, kubectl: 'Error' });
      },
      'That freed enough': (run) => {
        expect(available(run, 'memory')).toBeGreaterThan(500 * Mi);
        for (const pod of ['db', 'api']) run.shows(pod, { ready: true, restarts: 0 });
        expectFiveMinutesOf('MemoryPressure', 'memory-pressure', run.now);
      },
      'Until then a BestEffort pod': (run) => {
        run.shows('debug', { ...EVICTED, sandbox: undefined });
        expect(run.statuses('debug')[0].qosClass).toBe('BestEffort');
      },
    },
  },
  'soft-eviction': {
    captions: {
      'This node has a soft threshold': (run) => {
        expect(run.history.run.node.thresholds).toContainEqual(
          expect.objectContaining({ bytes: Gi, gracePeriod: 30e6 }),
        );
        expect(available(run.at(7), 'memory')).toBeLessThan(Gi);
      },
      'The kubelet sees it': (run) => {
        expectPressure(run, 'MemoryPressure');
        expectAbout(run.time('indexer', OUSTED) - run.now, 30);
      },
      'Memory has stayed low': (run) => {
        expectInOrder(run.time('indexer', event('Evicted')), run.now);
        expect(run.spec('indexer').terminationGracePeriodSeconds).toBe(60);
        expectAbout(graceGiven(run, 'indexer'), 10);
      },
      'indexer needed 20 s': (run) => {
        expect(run.entries('indexer', SIGTERM)).toMatchObject([{ taken: 'handled' }]);
        run.shows('indexer', { ...EVICTED, reported: 137 });
      },
    },
  },
  'disk-pressure': {
    captions: {
      'exporter writes 90Gi': (run) => {
        expect(run.at(17).uses('exporter', DISK)).toBe(90 * Gi);
        run.nodeShows({ [DISK]: { capacity: 100 * Gi } });
      },
      'Less than 15%': (run) => {
        expect(available(run, DISK)).toBeLessThan(15 * Gi);
        expect(run.history.run.node.thresholds).toContainEqual(expect.objectContaining({ bytes: 15 * Gi }));
        run.nodeShows({ conditions: ['Ready'] });
      },
      'The node has DiskPressure': (run) => {
        expectPressure(run, 'DiskPressure');
        expectInOrder(run.time('exporter', event('Evicted')), run.now);
        expect(run.times('web', OUSTED)).toEqual([]);
      },
      "exporter's container is removed": (run) => {
        expectInOrder(run.time('exporter', call('RemoveContainer')), run.now);
        expect(available(run, DISK)).toBeGreaterThan(99 * Gi);
        run.shows('web', { ready: true });
        expectFiveMinutesOf('DiskPressure', 'disk-pressure', run.now);
      },
      'Until then every pod': (run) => {
        run.shows('api', { ...EVICTED, sandbox: undefined });
        expect(run.statuses('api').at(-1).message).toContain('The node had condition: [DiskPressure].');
      },
    },
  },
  'storage-limit': {
    captions: {
      'uploader has an': (run) =>
        expect(run.spec('uploader').containers[0].resources.limits).toEqual({ [DISK]: '1Gi' }),
      'It is past its limit': (run) => {
        expectInOrder(Gi, run.uses('uploader', DISK), run.at(run.now + 5).uses('uploader', DISK) - 100 * Mi);
        expectInOrder(run.now + 3, run.time('uploader', OUSTED), run.now + 10);
      },
      'The kubelet evicts': (run) => {
        expectInOrder(run.time('uploader', { ...OUSTED, why: 'storageLimit' }), run.now);
        expect(available(run, DISK)).toBeGreaterThan(95 * Gi);
        run.nodeShows({ conditions: ['Ready'] });
      },
      'SIGKILL came after 2 s': (run) => {
        expectAbout(graceUsed(run, 'uploader'), 2);
        run.shows('uploader', EVICTED);
        expect(run.times('uploader', STARTED)).toHaveLength(1);
      },
    },
  },
  drain: {
    captions: {
      'web runs on a node': (run) => expectAbout(run.time('web', EXITED) - run.time('web', SIGTERM), 8),
      'kubectl drain calls': (run) => {
        run.shows('web', { deleting: true });
        expect(run.statuses('web').at(-1).conditions).toContainEqual(
          expect.objectContaining({ type: 'DisruptionTarget', status: 'True' }),
        );
      },
      'To the kubelet': (run) => {
        expectAbout(graceGiven(run, 'web'), 30);
        expectOnRecord('node/api-eviction', '1.34', ({ calls }) => calls('StopContainer')[0].timeout, 30);
      },
      'web has exited': (run) => {
        expectInOrder(run.time('web', EXITED), run.time('web', GONE), run.now);
        expect(run.statuses('web').filter(({ reason }) => reason === 'Evicted')).toEqual([]);
      },
    },
  },
  preemption: {
    captions: {
      'api and mailer request': (run) => run.nodeShows({ cpu: { requested: 1800, allocatable: 2000 } }),
      'kube-proxy needs 0.5': (run) => {
        expectInOrder(run.time('mailer', { ...OUSTED, why: 'preemption' }), run.now);
        expect(run.times('api', OUSTED)).toEqual([]);
      },
      'mailer has its whole grace period': (run) => {
        expectAbout(graceGiven(run, 'mailer'), 30);
        run.shows('kube-proxy', { kubectl: 'Pending', waits: ['preemption'] });
        const waited = ({ calls }) => calls('StopContainer')[0].end < calls('RunPodSandbox')[1].t;
        expectOnRecord('node/critical-preemption', '1.34', waited, true);
      },
      'kube-proxy runs': (run) => {
        run.shows('kube-proxy', { kubectl: 'Running' });
        run.shows('mailer', { phase: 'Failed', reason: 'Preempting' });
        expect(run.times('mailer', STARTED)).toHaveLength(1);
      },
    },
  },
  'active-deadline': {
    captions: {
      'backup has activeDeadlineSeconds': (run) => {
        expect(run.spec('backup').activeDeadlineSeconds).toBe(10);
        expectInOrder(run.statuses('backup').at(-1).startTime / 1e6, run.time('backup', call('PullImage')));
      },
      'The deadline has passed': (run) => {
        expectInOrder(10, run.time('backup', SIGTERM), run.now);
        expectAbout(graceGiven(run, 'backup'), 30);
        run.at(run.now + 4).shows('backup', { running: ['app'] });
      },
      'It is Failed': (run) => {
        run.shows('backup', { phase: 'Failed', reason: 'DeadlineExceeded', reported: 143 });
        expect(run.spec('backup').restartPolicy).toBe('OnFailure');
        expect(run.times('backup', STARTED)).toHaveLength(1);
      },
      'kubectl get shows only Error': (run) => {
        run.shows('backup', { kubectl: 'Error' });
        expectOnRecord('node/active-deadline', '1.34', ({ pods }) => lastOf(pods, 'job').row[1], 'Error');
      },
    },
  },
});
