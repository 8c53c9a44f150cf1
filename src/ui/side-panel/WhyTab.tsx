import { Check, Circle, Play, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ChecklistItem } from '../../views/explain/checklist.ts';
import { explain } from '../../views/explain/explanation.ts';
import { timeText } from '../../views/format.ts';
import type { PodNow } from '../../views/moment.ts';
import { useCoarseTime, useMoment } from '../state/hooks.ts';
import { Countdown } from '../widgets/Countdown.tsx';

function Item({ item: { text, state, doneAt, blocker } }: { item: ChecklistItem }): ReactElement {
  const Icon = { done: Check, now: blocker?.trouble ? TriangleAlert : Play, later: Circle }[state];
  return (
    <li className={`${state} ${blocker?.trouble ? 'tone-bad' : 'tone-starting'}`}>
      <Icon role="img" aria-label={state === 'now' ? 'waiting' : state} size={14} />
      <span className="item-text">{text}</span>
      <span className="item-time">{doneAt === undefined ? state === 'now' && 'now' : timeText(doneAt)}</span>
      {blocker?.detail && <code>{blocker.detail}</code>}
      {blocker?.timers && <Countdown timers={blocker.timers} />}
    </li>
  );
}

export function WhyTab({ pod }: { pod: PodNow }): ReactElement {
  const { situation, because, checklist, advice } = explain(useMoment(), pod, useCoarseTime());
  return (
    <>
      <p className="headline">
        {situation}
        {because && (
          <>
            , because <strong>{because}</strong>
          </>
        )}
        .
      </p>
      <ol className="checklist" aria-label="Checklist">
        {checklist.map((item) => (
          <Item key={item.text} item={item} />
        ))}
      </ol>
      {advice && (
        <div className="advice">
          <strong>On a real node</strong>
          {advice}
        </div>
      )}
    </>
  );
}
