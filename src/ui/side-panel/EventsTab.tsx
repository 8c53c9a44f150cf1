import type { ReactElement } from 'react';
import type { EntryOf } from '../../journal/entries.ts';
import { timeText } from '../../views/format.ts';
import type { PodNow } from '../../views/moment.ts';
import { useMoment } from '../state/hooks.ts';
import { Badge } from '../widgets/Badge.tsx';

export function EventsTab({ pod }: { pod: PodNow }): ReactElement {
  // As kubectl describe does, a repeat is counted and moves to its latest time.
  const series = new Map<string, { entry: EntryOf<'event'>; count: number }>();
  for (const entry of pod.history.log.upTo('event', useMoment().t)) {
    const key = JSON.stringify(entry.event);
    const count = (series.get(key)?.count ?? 0) + 1;
    series.delete(key);
    series.set(key, { entry, count });
  }
  if (series.size === 0) return <p className="muted">No event has reached the API server yet.</p>;
  return (
    <ol className="events" aria-label="Events, newest first">
      {[...series].reverse().map(([key, { entry, count }]) => {
        const { type, reason, message } = entry.event;
        return (
          <li key={key}>
            <Badge
              label={
                type === 'Warning'
                  ? { text: `Warning: ${reason}`, tone: 'bad' }
                  : { text: reason, tone: 'idle' }
              }
            />
            <span className="item-time">
              {count > 1 && `${count}×, last `}
              {timeText(entry.t)}
            </span>
            <p>{message}</p>
          </li>
        );
      })}
    </ol>
  );
}
