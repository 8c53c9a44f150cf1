import { expect } from 'vitest';
import { historyOf } from '../../src/views/views.fixtures.ts';
import { RECORDED_GAPS } from './recorded-gaps.claims.ts';
import { checkGroup, textOf } from './harness.ts';
import { expectAbout, expectInOrder, expectOnRecord, SIGKILL, SIGTERM } from './observer.ts';

checkGroup('What can still go wrong today?', {
  'cpu-given-away': {
    captions: {
      "old takes the node's only CPU": (before) => {
        expect(before.entries('old', SIGTERM)).toMatchObject([{ taken: 'ignored' }]);
        expect(before.spec('old').terminationGracePeriodSeconds).toBe(15);
        const graceful = historyOf(textOf('cpu-given-away').replace(', gracePeriod: 0', ''));
        expect(graceful.run.entries.filter(({ kind }) => kind === 'rejected')).toMatchObject([
          { reason: 'OutOfcpu' },
        ]);
      },
      'After a force delete': (...sides) => {
        for (const side of sides) {
          side.shows('old', { listed: false, running: ['app'] });
          side.shows('new', { running: ['app'] });
        }
      },
      'Before: a grace of 0': (before, after) => {
        before.shows('old', { running: ['app'] });
        expectAbout(before.time('old', SIGKILL) - before.time('old', SIGTERM), 15);
        expectAbout(after.time('old', SIGKILL) - after.time('old', SIGTERM), 2);
      },
      'Before: old is killed only now': (before) => {
        expectInOrder(before.now - 1, before.time('old', SIGKILL), before.now);
        const timeout = ({ calls }) => calls('StopContainer')[0].timeout;
        expectOnRecord('core/force-delete', '1.25', timeout, 12);
        expectOnRecord('core/force-delete', '1.34', timeout, 2);
      },
    },
  },
  'delete-during-mount': {
    captions: {
      'The volume of web takes 12 s': (run) => expectAbout(run.time('web', { state: 'mounted' }), 12),
      'The pod is deleted': (run) => {
        run.shows('web', { listed: false, calls: ['NodePublishVolume'] });
        expect(run.broken()).toEqual(['volumes-before-delete (mount-in-flight)']);
      },
      'The mount ended': (run) => {
        run.shows('web', { volume: 'unmounted' });
        const wentFirst = ({ pods, calls }) =>
          pods.find(({ op }) => op === 'DELETED').t < calls('NodePublishVolume')[0].end;
        expectOnRecord('core/delete-during-mount', '1.34', wentFirst, true);
      },
    },
  },
  ...RECORDED_GAPS,
});
