import { expect } from 'vitest';
import { findRaces } from '../../src/index.ts';
import { historyOf } from '../../src/views/views.fixtures.ts';
import { checkGroup, gallery, textOf } from './harness.ts';
import { observer } from './observer.ts';

const FIX = 'retry-orphan-termination';

checkGroup('Can I find a bug myself?', {
  'find-a-race': {
    captions: {
      'This kubelet has one fix': (run) => {
        const { switches } = historyOf(textOf('pod-life')).run;
        expect(
          Object.keys(switches).filter((name) => switches[name] !== run.history.run.switches[name]),
        ).toEqual([FIX]);
      },
      'The pod is gone': (run) => {
        run.shows('web', { listed: false, running: [] });
        expect(run.at(Infinity).broken()).toEqual([]);
      },
      'Press Find races': () => {
        expect(gallery.find(({ name }) => name === 'find-a-race').tab).toBe('races');
        const [finding] = findRaces(textOf('find-a-race'), { runs: 50 });
        expect(finding).toMatchObject({ invariant: 'termination-completes', fix: FIX });
        const brokenBy = (text) => observer(historyOf(text), Infinity).broken();
        expect(brokenBy(finding.scenario)).toContain('termination-completes');
        expect(brokenBy(finding.scenario.replace(`${FIX}: false`, `${FIX}: true`))).toEqual([]);
      },
    },
  },
});
