import { Children, type ReactElement, type ReactNode } from 'react';
import type { PodHistory } from '../../views/history.ts';
import { useSelectedPod } from '../state/hooks.ts';
import { select } from '../state/store.ts';

interface BoxProps {
  title: string;
  subtitle?: string;
  /** Which of the three truths about a pod this box holds. */
  truth?: string;
  /** One sentence on what the component does. */
  about: string;
  inTrouble?: boolean;
  children: ReactNode;
}

export function Box({ title, subtitle, truth, about, inTrouble, children }: BoxProps): ReactElement {
  return (
    <section className={inTrouble ? 'box in-trouble' : 'box'} aria-label={title}>
      <h2 title={about}>
        {title} {truth && <span className="truth">{truth}</span>} {subtitle && <small>{subtitle}</small>}
      </h2>
      {children}
    </section>
  );
}

export function Rows({ empty, children }: { empty: string; children: ReactNode }): ReactElement {
  return Children.toArray(children).length > 0 ? (
    <ul className="rows">{children}</ul>
  ) : (
    <p className="rows muted">{empty}</p>
  );
}

export function selectPod(pod: PodHistory): void {
  const { subject } = pod;
  select({
    name: subject.name,
    edition: subject.pods.length > 1 ? subject.pods.indexOf(pod) + 1 : undefined,
  });
}

/** A line about one pod, or one part of it. Its card is how the keyboard selects it. */
export function PodRow({
  pod,
  part,
  children,
}: {
  pod: PodHistory;
  part?: string;
  children: ReactNode;
}): ReactElement {
  const isSelected = useSelectedPod()?.history === pod;
  return (
    <li className={isSelected ? 'selected' : undefined} onClick={() => selectPod(pod)}>
      <span className="row-name" title={part ? `${pod.label} / ${part}` : pod.label}>
        {part ? (
          <>
            <span className="row-owner">{pod.label} /</span> {part}
          </>
        ) : (
          pod.label
        )}
      </span>{' '}
      {children}
    </li>
  );
}
