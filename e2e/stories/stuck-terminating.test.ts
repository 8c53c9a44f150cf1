import { expect } from 'vitest';
import { historyOf } from '../../src/views/views.fixtures.ts';
import { checkGroup, textOf } from './harness.ts';
import {
  call,
  event,
  EXITED,
  expectAbout,
  expectInOrder,
  expectWithin,
  FINAL_DELETE,
  gaps,
  GONE,
  observer,
  SIGTERM,
  UNMOUNTED,
} from './observer.ts';

checkGroup('Why is my pod stuck in Terminating?', {
  'busy-unmount': {
    captions: {
      'web mounts a volume': (run) => run.at(1).shows('web', { volume: 'mounted' }),
      'The pod is deleted': (run) => {
        run.shows('web', { deleting: true });
        expectAbout(run.time('web', EXITED) - run.now, 1);
      },
      'The container of web has exited': (run) => {
        run.shows('web', { running: [], listed: true, waits: ['unmount'] });
        expectInOrder(run.time('web', { kind: 'return', error: 'device is busy' }), run.now);
      },
      'The wait between tries doubles': (run) => {
        expect(
          gaps(run.times('web', call('NodeUnpublishVolume'))).map((gap) => Math.round(gap * 2) / 2),
        ).toEqual([0.5, 1, 2, 4, 8]);
        expect(run.entries('web', { event: { type: 'Warning' } })).toEqual([]);
        const neverFree = textOf('busy-unmount').replace(/endFault: .*/, 'caption: still busy');
        expectAbout(
          Math.max(...gaps(observer(historyOf(neverFree), 0).times('web', call('NodeUnpublishVolume')))),
          122,
        );
      },
      'The volume is free again': (run) => expect(run.time('web', UNMOUNTED)).toBeGreaterThan(run.now + 1),
      'The unmount works': (run) =>
        expectInOrder(
          run.time('web', UNMOUNTED),
          run.time('web', FINAL_DELETE),
          run.time('web', GONE),
          run.now,
        ),
    },
  },
  finalizer: {
    captions: {
      'web carries a finalizer': (run) =>
        expect(run.entries('web', { kind: 'api' })[0].object.metadata.finalizers).toHaveLength(1),
      'The kubelet never reads': (run) => expectAbout(run.time('web', SIGTERM), run.now),
      'The kubelet is done': (run) => {
        run.shows('web', { listed: true, running: [], sandbox: 'stopped' });
        expectInOrder(run.time('web', FINAL_DELETE), run.now);
      },
      'A force delete changes nothing': (run) =>
        expect(run.at(run.now + 4).stateOf('web')).toMatchObject({ listed: true }),
      'The controller removes': (run) => expectAbout(run.time('web', GONE), run.now),
    },
  },
  'network-teardown': {
    captions: {
      'web starts': (run) => run.at(1).shows('web', { sandbox: 'ready', running: ['app'] }),
      'The container exits at once': (run) =>
        run.at(run.now + 0.5).shows('web', { running: [], sandbox: 'ready', worker: 'terminating' }),
      'Until the stop succeeds': (run) => {
        run.shows('web', { phase: 'Running', running: [], waits: ['retry'] });
        // The second try is early: the container's exit wakes the worker.
        const tries = run.times('web', call('StopPodSandbox')).slice(0, 4);
        expectWithin(gaps(tries.slice(1)), 10, 15);
        expect(run.times('web', event('FailedKillPod'))).toHaveLength(tries.length - 1);
      },
      'The network plugin is mended': (run) =>
        run.at(run.now + 3).shows('web', { sandbox: 'ready', waits: ['retry'] }),
      'The sandbox stops': (run) => {
        run.shows('web', { sandbox: 'stopped', phase: 'Succeeded' });
        expectAbout(run.time('web', GONE), run.now);
      },
    },
  },
});
