import { ArrowRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { WorkerState } from '../../journal/entries.ts';
import { WORKER_LABELS, WORKER_STATES } from '../../views/labels.ts';
import { useMoment, useView } from '../state/hooks.ts';
import { Box } from './Box.tsx';
import type { Lane } from './layout.ts';
import { PodCard } from './PodCard.tsx';

const MEANINGS: Record<WorkerState, string> = {
  syncing: 'start it, keep it up',
  terminating: 'stop its containers',
  terminated: 'release its volumes',
  finished: 'nothing left to do',
};

export function WorkersBox({ lane }: { lane: Lane }): ReactElement {
  const moment = useMoment();
  const pods = new Map(moment.pods.map((pod) => [pod.history, pod]));
  const cards = useView().cards.filter(({ from, until }) => from <= moment.t && moment.t < until);
  return (
    <Box
      title="Pod workers"
      truth="actual"
      about="One worker for each pod on the node. It takes its pod through four states, and never back."
    >
      <div className="columns">
        {WORKER_STATES.map((state) => (
          <div key={state} className={`column tone-${WORKER_LABELS[state].tone}`}>
            <h3>
              {WORKER_LABELS[state].text} {state !== 'finished' && <ArrowRight aria-hidden size={12} />}
            </h3>
            <small>{MEANINGS[state]}</small>
          </div>
        ))}
        {cards.map((card) => {
          const pod = pods.get(card.pod);
          return pod && <PodCard key={card.id} card={card} pod={pod} lane={lane} />;
        })}
      </div>
    </Box>
  );
}
