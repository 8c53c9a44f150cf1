// The stories of #88440, which are part of the historic fixes.
import { expect } from 'vitest';
import {
  changesOf,
  everyTime,
  EXITED,
  expectAbout,
  expectOnRecord,
  expectWithin,
  GONE,
  onBoth,
  phases,
  SIGTERM,
  STARTED,
  stateIn,
} from './observer.ts';

const states = (side, pod) =>
  changesOf(side.statuses(pod).map(stateIn)).filter((state) => state !== undefined);
const lastState = ({ pods }) => stateIn(pods.at(-1).status);

export const DELETED_STATUS_CLAIMS = {
  'deleted-crash-loop': {
    captions: {
      'web exits with code 1': onBoth((side) => {
        expect(side.entries('web', EXITED)).toMatchObject([{ exitCode: 1 }, { exitCode: 1 }]);
        expectAbout(side.time('web', EXITED) - side.time('web', STARTED), 2);
      }),
      'It has crashed twice': onBoth((side) =>
        side.shows('web', { restarts: 1, running: [], waits: expect.arrayContaining(['crashBackOff']) }),
      ),
      'Before: the deleted container': (before, after) => {
        expect(states(before, 'web').slice(-2)).toEqual(['CrashLoopBackOff', 137]);
        after.shows('web', { deleting: true, reported: 1 });
      },
    },
  },
  'exit-reported-early': {
    captions: {
      'web has a deadline of 3 s': onBoth((side) => {
        expect(side.spec('web').activeDeadlineSeconds).toBe(3);
        expectAbout(side.time('web', { ...EXITED, exitCode: 3 }) - side.time('web', SIGTERM), 12);
      }),
      'The deadline has passed': onBoth((side) => side.shows('web', { phase: 'Failed', running: ['app'] })),
      'The pod is deleted': (before, after) => {
        before.shows('web', { running: ['app'], reported: 137 });
        after.shows('web', { running: ['app'], reported: 'running' });
      },
      'It has really exited': (before, after) => {
        before.at(Infinity).shows('web', { reported: 137 });
        after.shows('web', { running: [], reported: 3 });
      },
      'This is on record': () => {
        const ending = ({ pods }) =>
          changesOf(pods.map(({ status }) => stateIn(status)))
            .slice(-2)
            .join();
        expectOnRecord('node/deadline-then-delete', '1.17', ending, 'running,0');
        expectOnRecord('node/deadline-then-delete', '1.21', ending, 'running,3');
      },
    },
  },
  'old-status-wins': {
    captions: {
      'Statuses are sent one at a time': onBoth((side) => {
        for (const pod of side.labels) expectAbout(side.time(pod, { kind: 'statusWrite' }), 22);
      }),
      'web has started': onBoth((side) =>
        side.shows('web', { deleting: true, exitCode: 1, reported: undefined }),
      ),
      'Before: the newest status went first': (before, after) => {
        before.shows('web', { running: [], ready: true });
        expect(before.broken()).toContain('status-moves-forward');
        expect(states(after, 'web')).toEqual([1]);
      },
      'Both end on exit code 1': (before, after) => {
        expect(states(before, 'web')).toEqual([1, 'ContainerCreating', 'running', 1]);
        expect(states(after, 'web')).toEqual([1]);
      },
    },
  },
  'invented-success': {
    captions: {
      'job is going to fail': onBoth((side) => {
        side.at(Infinity).shows('job', { listed: true, phase: 'Failed' });
        side.at(Infinity).shows('typo', { listed: true });
        expect(side.times('typo', STARTED)).toEqual([]);
      }),
      'So far both': onBoth((side) =>
        expect(side.labels.map((pod) => side.stateOf(pod).reported)).toEqual([1, 'ErrImagePull']),
      ),
      'Both are deleted': (before, after) => {
        for (const pod of before.labels) before.shows(pod, { deleting: true, reported: 0 });
        expect(after.labels.map((pod) => after.stateOf(pod).reported)).toEqual([1, 'ErrImagePull']);
      },
      'This is on record': () => {
        for (const scenario of ['core/exit-code-after-delete', 'core/never-started-deleted']) {
          expectOnRecord(scenario, '1.17', lastState, 0);
          expectOnRecord(scenario, '1.21', (seen) => lastState(seen) === 0, false);
        }
      },
    },
  },
  'never-succeeded': {
    captions: {
      'The experiment of #88440': onBoth((side) => {
        const deletes = everyTime(side, { kind: 'desired', op: 'DELETE' });
        expect(new Set(deletes).size).toBe(8);
      }),
      'Before: the pods that were deleted first': (before, after) => {
        for (const pod of before.labels.slice(0, 3)) {
          expect(states(before, pod).at(-1)).toBe(0);
          expect([phases(after, pod), states(after, pod)]).toEqual([['Pending'], ['ContainerCreating']]);
        }
      },
      'Before: a pod that exited 1': (before, after) => {
        const pod = before.labels.find((label) => phases(before, label).includes('Succeeded'));
        before.shows(pod, { exitCode: 1 });
        expect(phases(after, pod).at(-1)).toBe('Failed');
      },
      'All are gone': (before, after) => {
        for (const side of [before, after]) {
          expectWithin(everyTime(side, GONE), 0, side.now);
          expect(side.labels.flatMap((pod) => side.times(pod, { ...EXITED, exitCode: 0 }))).toEqual([]);
        }
        expect(before.broken()).toContain('honest-exit-code');
        expect(after.broken()).not.toContain('honest-exit-code');
      },
    },
  },
};
