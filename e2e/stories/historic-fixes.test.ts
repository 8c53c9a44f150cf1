import { expect } from 'vitest';
import { toSeconds } from '../../src/kernel/time.ts';
import { deletionProfile, PROFILE_KUBELETS } from '../../src/views/compare/deletion-profile.ts';
import { historyOf } from '../../src/views/views.fixtures.ts';
import { DELETED_STATUS_CLAIMS } from './deleted-status.claims.ts';
import { checkGroup, textOf } from './harness.ts';
import {
  call,
  event,
  everyTime,
  EXITED,
  expectAbout,
  expectInOrder,
  expectOnRecord,
  expectWithin,
  FINAL_DELETE,
  gaps,
  GONE,
  onBoth,
  phases,
  SIGTERM,
  STARTED,
  UNMOUNTED,
} from './observer.ts';

checkGroup('What did each historic fix change?', {
  'volume-outlives-pod': {
    captions: {
      'web has a volume': onBoth((side) =>
        expectAbout(side.time('web', UNMOUNTED) - side.time('web', call('NodeUnpublishVolume')), 12),
      ),
      'Before: the deleted pod is already gone': (before, after) => {
        before.shows('web', { listed: false, volume: 'unmounting' });
        after.shows('web', { listed: true, volume: 'unmounting' });
        expect([before.broken(), after.broken()]).toEqual([['volumes-before-delete'], []]);
      },
      'Before: if this unmount failed': (before, after) => {
        before.shows('web', { listed: false, calls: ['NodeUnpublishVolume'] });
        after.shows('web', { deleting: true, calls: ['NodeUnpublishVolume'] });
      },
      'The volume is unmounted on both': (before, after) => {
        before.shows('web', { volume: 'unmounted' });
        expectInOrder(after.time('web', UNMOUNTED), after.time('web', FINAL_DELETE), after.now);
      },
    },
  },
  'deletion-profile': {
    captions: {
      'Does waiting for volumes': onBoth((side) =>
        expect([side.labels.length, side.history.run.traits.apiRate.perSecond]).toEqual([30, 5]),
      ),
      'Every container runs by now': onBoth((side) => {
        expectWithin(everyTime(side, STARTED), 0, side.now);
        expect(side.labels.filter((pod) => !side.stateOf(pod).ready).length).toBeGreaterThan(15);
      }),
      'All 30 are deleted at once': onBoth((side) => expectWithin(everyTime(side, EXITED), 40, 41)),
      'Before: each volume stays': (before, after) => {
        for (const pod of before.labels) expectInOrder(before.time(pod, GONE), before.time(pod, UNMOUNTED));
        expectWithin(everyTime(after, UNMOUNTED), 40, after.now);
      },
      'Pods go at the same pace': (before, after) => {
        const [first, second] = [before, after].map((side) => everyTime(side, GONE).sort((a, b) => a - b));
        first.forEach((time, index) => expectAbout(time, second[index]));
        expectInOrder(first[0], before.now, first.at(-1));
        for (const side of [before, after])
          expect(side.labels.flatMap((pod) => side.stateOf(pod).waits)).toContain('rateLimit');
      },
      'Both took about 27 s': (before, after) => {
        const reverted = historyOf(textOf('deletion-profile'), PROFILE_KUBELETS[1]);
        const took = [before.history, after.history, reverted]
          .map(deletionProfile)
          .map(({ start, stages }) => toSeconds(stages[3].times[29] - start));
        expect(took.map(Math.round)).toEqual([27, 27, 39]);
        expectWithin(everyTime(after, GONE), 40, after.now);
      },
    },
  },
  'stale-final-status': {
    captions: {
      'job fails after 3 s': onBoth((side) => {
        const failed = { status: { phase: 'Failed' } };
        expectAbout(side.time('job', EXITED) - side.time('job', STARTED), 3);
        expectAbout(side.time('job', { kind: 'api', object: failed }) - side.time('job', failed), 5);
      }),
      'The kubelet knows': onBoth((side) => side.shows('job', { cachedPhase: 'Failed', phase: 'Running' })),
      'Before: the delete made': (before, after) => {
        expect(phases(before, 'job')).toEqual(['Pending', 'Running', 'Failed', 'Running']);
        after.shows('job', { listed: false });
        expect([before.broken(), after.broken()]).toEqual([['status-moves-forward'], []]);
      },
      'Before: the volume is mounted again': (before) => {
        expectInOrder(before.time('job', UNMOUNTED), before.now);
        const sync = before.time('job', { kind: 'dispatch', trigger: 'timer' });
        for (const side of [before, before.at(sync - 0.1)])
          side.shows('job', { volume: 'mounted', phase: 'Running' });
        before.at(sync + 1).shows('job', { phase: 'Failed' });
      },
      'Before: that sync': (before, after) => {
        before.shows('job', { listed: false });
        expectAbout(before.time('job', GONE) - after.time('job', GONE), 90);
      },
    },
  },
  ...DELETED_STATUS_CLAIMS,
  'torn-down-while-starting': {
    captions: {
      'web gets its volume': onBoth((side) => {
        side.at(1).shows('web', { volume: 'mounted', sandbox: 'ready' });
        expectAbout(side.time('web', event('Pulled')) - side.time('web', call('PullImage')), 16);
      }),
      'It is deleted': (before, after) => {
        before.shows('web', { calls: ['PullImage'], volume: 'unmounted', sandbox: 'stopped' });
        after.shows('web', { calls: ['PullImage'], volume: 'mounted', sandbox: 'ready' });
      },
      'This is on record': () => {
        const underPull = ({ calls }) => calls('StopPodSandbox')[0].t < calls('PullImage')[0].end;
        for (const kubelet of ['1.17', '1.21', '1.25'])
          expectOnRecord('core/delete-during-pull', kubelet, underPull, kubelet !== '1.25');
      },
      'Before: the start went on': (before, after) => {
        expect(before.entries('web', event('Failed'))[0].event.message).toContain('cannot find volume');
        expectInOrder(
          ...[event('Pulled'), STARTED, EXITED, UNMOUNTED].map((step) => after.time('web', step)),
          after.now,
        );
      },
    },
  },
  'two-static-pods': {
    captions: {
      'The static pod etcd needs 8 s': onBoth((side) =>
        expectAbout(side.time('etcd #1', EXITED) - side.time('etcd #1', SIGTERM), 8),
      ),
      'Before: #2 starts at once': (before, after) => {
        for (const pod of ['etcd #1', 'etcd #2']) before.shows(pod, { running: ['etcd'] });
        after.shows('etcd #2', { running: [], waits: ['staticName'] });
      },
      'This is on record': () => {
        const waited = ({ calls }) => calls('RunPodSandbox')[1].t > calls('StopContainer')[0].end;
        for (const kubelet of ['1.17', '1.21', '1.25'])
          expectOnRecord('core/static-pod-update', kubelet, waited, kubelet !== '1.17');
      },
      'After: #2 started only': (_, after) => {
        expectInOrder(
          after.time('etcd #1', { state: 'finished' }),
          after.time('etcd #2', STARTED),
          after.now,
        );
        expectAbout(after.time('etcd #2', STARTED) - after.time('etcd #1', EXITED), 3);
      },
    },
  },
  'out-of-cpu': {
    captions: {
      "job takes the node's only CPU": onBoth((side) =>
        expectInOrder(
          side.time('job', { object: { status: { phase: 'Succeeded' } } }),
          side.time('next', { op: 'ADDED' }),
        ),
      ),
      'Before: job is Succeeded': (before, after) => {
        before.shows('job', { phase: 'Succeeded', worker: 'terminating' });
        expectInOrder(before.time('next', { kind: 'rejected', reason: 'OutOfcpu' }), before.now);
        after.shows('job', { phase: 'Running', cachedPhase: 'Succeeded', sandbox: 'ready' });
      },
      'After: Succeeded came 7 s later': (before, after) => {
        const succeededAt = (side) =>
          side.time('job', { kind: 'api', object: { status: { phase: 'Succeeded' } } });
        expectAbout(succeededAt(after) - succeededAt(before), 7);
        after.shows('next', { running: ['app'] });
        before.at(Infinity).shows('next', { phase: 'Failed' });
      },
    },
  },
  'orphan-runs-on': {
    captions: {
      'The file of the static pod': onBoth((side) =>
        side.at(6).shows('etcd', { desired: false, running: ['etcd'] }),
      ),
      'The stop has failed': (before, after) => {
        expect(before.times('etcd', call('StopContainer'))).toHaveLength(1);
        expectWithin(gaps(after.times('etcd', call('StopContainer'))), 1.5, 2.5);
      },
      'The runtime is well again': (before, after) => {
        before.shows('etcd', { desired: false, running: ['etcd'] });
        after.shows('etcd', { running: [], sandbox: 'stopped' });
      },
      'This is on record': () => {
        const retried = ({ calls }) => calls('StopContainer').length > 1;
        expectOnRecord('core/static-pod-stop-fails', '1.25', retried, false);
        expectOnRecord('core/static-pod-stop-fails', '1.34', retried, true);
      },
      'Before: more than three minutes on': (before, after) => {
        before.shows('etcd', { running: ['etcd'] });
        expect([before.broken(), after.broken()]).toEqual([['termination-completes'], []]);
      },
    },
  },
  'pending-for-good': {
    captions: {
      'The image of job': onBoth((side) => side.at(2).shows('job', { reported: 'ErrImagePull' })),
      'It is deleted': (before, after) => {
        expectInOrder(before.time('job', FINAL_DELETE), before.now);
        before.at(Infinity).shows('job', { phase: 'Pending' });
        after.shows('job', { phase: 'Failed' });
      },
      'This is on record': () => {
        const lastPhase = ({ pods }) => pods.at(-1).status.phase;
        expectOnRecord('core/never-started-deleted', '1.25', lastPhase, 'Pending');
        expectOnRecord('core/never-started-deleted', '1.34', lastPhase, 'Failed');
      },
    },
  },
  'ready-while-stopping': {
    captions: {
      'On SIGTERM the static pod': onBoth((side) => {
        expectAbout(side.time('api', { healthy: false }), side.time('api', SIGTERM));
        expectAbout(side.time('api', EXITED) - side.time('api', SIGTERM), 14);
      }),
      'Its file is removed': (today, proposed) => {
        today.shows('api', { desired: false, cachedPhase: undefined, ready: true });
        expect(today.times('api', { kind: 'probe', outcome: 'failed' })).toEqual([]);
        proposed.shows('api', { ready: false });
        expect(
          proposed.times('api', { kind: 'probe', outcome: 'failed' }).filter((t) => t < proposed.now),
        ).toHaveLength(2);
      },
      'This is on record': (today, proposed) => {
        expectOnRecord(
          'containers/static-pod-readiness-on-removal',
          '1.34',
          ({ pods }) => pods.at(-1).row[0],
          '1/1',
        );
        expect([today.broken(), proposed.broken()]).toEqual([
          ['readiness-follows-probe (orphan-not-probed)'],
          [],
        ]);
      },
      'The server has exited': (today) => {
        today.shows('api', { running: [], listed: false });
        expect(today.statuses('api').at(-1).containerStatuses[0].ready).toBe(true);
      },
    },
  },
});
