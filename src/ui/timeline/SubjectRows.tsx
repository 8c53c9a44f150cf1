import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { History, Subject } from '../../views/history.ts';
import { apiRow, podRows } from '../../views/timeline/pod-rows.ts';
import { select } from '../state/store.ts';
import { Track } from './Track.tsx';
import type { Window } from './zoom.ts';

interface Props {
  history: History;
  subject: Subject;
  isSelected: boolean;
  scale: Window & { width: number };
}

/** One name's row in the API and, while it is selected or opened, what the node does underneath. */
export function SubjectRows({ history, subject, isSelected, scale }: Props): ReactElement {
  const [opened, setOpened] = useState<boolean>();
  const isOpen = opened ?? isSelected;
  const summary = useMemo(() => apiRow(history, subject), [history, subject]);
  const details = useMemo(
    () => (isOpen ? subject.pods.flatMap((pod) => podRows(history, pod)) : []),
    [history, subject, isOpen],
  );
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  const toggle = (): void => {
    setOpened(isSelected && isOpen ? false : undefined);
    select({ name: subject.name });
  };
  return (
    <div className="subject" role="group" aria-label={`Timeline of ${subject.name}`}>
      <div className="timeline-row">
        <button
          className={isSelected ? 'row-title selected' : 'row-title'}
          aria-expanded={isOpen}
          title={subject.name}
          onClick={toggle}
        >
          <Chevron aria-hidden size={13} />
          <strong>{subject.name}</strong> <span className="muted">in the API</span>
        </button>
        <Track row={summary} {...scale} />
      </div>
      {details.map((row, index) => (
        <div key={index} className="timeline-row">
          <span className="row-title detail" title={row.title}>
            <span>{row.title}</span>
          </span>
          <Track row={row} {...scale} />
        </div>
      ))}
    </div>
  );
}
