import type { ReactElement } from 'react';
import { timeText } from '../../views/format.ts';
import type { PodNow } from '../../views/moment.ts';
import { useMoment } from '../state/hooks.ts';

const TAIL = 200;

export function LogsTab({ pod }: { pod: PodNow }): ReactElement {
  const lines = pod.history.log.upTo('log', useMoment().t);
  if (lines.length === 0)
    return <p className="muted">Nothing so far. What a container’s shell command prints appears here.</p>;
  return (
    <ol className="logs" aria-label="Log">
      {lines.length > TAIL && (
        <li className="muted">
          The last {TAIL} lines of {lines.length}
        </li>
      )}
      {lines.slice(-TAIL).map(({ id, t, name, text }) => (
        <li key={id}>
          <span className="item-time">{timeText(t)}</span>
          <span>
            {pod.containers.length > 1 && <span className="muted">[{name}] </span>}
            {text}
          </span>
        </li>
      ))}
    </ol>
  );
}
