import { Check, ShieldAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { displayName } from '../../kubernetes/pods.ts';
import { unmetNeed } from '../../kubernetes/releases/resolve.ts';
import { type SwitchName, SWITCHES } from '../../kubernetes/releases/switches.ts';
import { counted } from '../../views/format.ts';
import { gapStanding, INVARIANTS, KNOWN_GAPS } from '../../views/invariants/catalog.ts';
import type { Violation } from '../../views/invariants/violations.ts';
import { UpstreamChanges } from '../fixes/UpstreamChanges.tsx';
import { useView } from '../state/hooks.ts';
import { setSwitch } from '../state/kubelets.ts';
import { useStore } from '../state/store.ts';
import { TimeLink } from '../widgets/TimeLink.tsx';

function Prevention({ name }: { name: SwitchName }): ReactElement {
  const fix = SWITCHES[name];
  const need = unmetNeed(name, useView().run.switches);
  return (
    <p>
      Prevented by “{fix.title}” <UpstreamChanges fix={fix} />
      {need ? (
        `(with “${SWITCHES[need].title}” ${fix.needs?.[need] ? 'on' : 'off'})`
      ) : (
        <button className="link" onClick={() => setSwitch(name, true)}>
          Switch it on
        </button>
      )}
    </p>
  );
}

function Item({ first, others }: { first: Violation; others: number }): ReactElement {
  const { invariant, pod, t, message, fix, knownGap } = first;
  return (
    <li>
      <strong title={INVARIANTS[invariant].sentence}>{INVARIANTS[invariant].title}</strong>
      <TimeLink t={t} pod={displayName(pod)} />
      <p>
        {message} {others > 0 && `The same goes for ${counted(others, 'more pod')}.`}
      </p>
      {knownGap && (
        <p>
          <b>{gapStanding(knownGap)}.</b> {KNOWN_GAPS[knownGap].sentence}
        </p>
      )}
      {fix && <Prevention name={fix} />}
    </li>
  );
}

/** The invariants that this run breaks, each once, however many pods break it. */
export function Violations(): ReactElement {
  const groups = new Map<string, { first: Violation; others: number }>();
  for (const violation of useView().history.violations) {
    const key = `${violation.invariant} ${violation.fix ?? ''} ${violation.knownGap ?? ''}`;
    const group = groups.get(key);
    groups.set(key, { first: group?.first ?? violation, others: group ? group.others + 1 : 0 });
  }
  const count = new Set([...groups.values()].map(({ first }) => first.invariant)).size;
  const where = useStore(({ pair, side }) => (pair ? `by ${pair.labels[side]}` : 'in this run'));
  if (count === 0) {
    return (
      <p className="all-hold tone-good">
        <Check aria-hidden size={14} strokeWidth={2.6} />
        <button data-explain="invariant">No invariant is broken {where}</button>
      </p>
    );
  }
  return (
    <details className="notes violations tone-bad" open>
      <summary>
        <ShieldAlert aria-hidden size={14} /> {counted(count, 'invariant')} broken {where}
      </summary>
      <ul aria-label="Violations">
        {[...groups].map(([key, group]) => (
          <Item key={key} {...group} />
        ))}
      </ul>
    </details>
  );
}
