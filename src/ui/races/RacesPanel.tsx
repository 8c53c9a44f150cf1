import './races.css';
import { type ReactElement, type ReactNode, useState } from 'react';
import { fromSeconds } from '../../kernel/time.ts';
import { DEFAULT_NAMESPACE, displayName } from '../../kubernetes/pods.ts';
import { SWITCHES } from '../../kubernetes/releases/switches.ts';
import type { Finding } from '../../races/report.ts';
import { formatLink, type Link } from '../../scenario/link.ts';
import { counted } from '../../views/format.ts';
import { gapStanding, INVARIANTS, KNOWN_GAPS } from '../../views/invariants/catalog.ts';
import { useStore } from '../state/store.ts';
import { Badge } from '../widgets/Badge.tsx';
import { Choice } from '../widgets/Choice.tsx';
import { CrashLink } from '../widgets/CrashLink.tsx';
import { Outcomes } from './Outcomes.tsx';
import { cancelSearch, type Search, startSearch, useSearch } from './search.ts';

const figure = (count: number): string => count.toLocaleString('en');
const RUNS = [500, 2000, 10_000].map((value) => ({ value, title: `${figure(value)} runs` }));
/** A run with more journal entries than this takes a while. */
const LONG_RUN = 1500;

function FindingLink({
  text,
  view,
  children,
}: {
  text: string;
  view?: Omit<Link, 'source'>;
  children: ReactNode;
}): ReactElement {
  const isShown = useStore(({ draft }) => draft?.text === text);
  return (
    <li>
      <a
        className="finding"
        aria-current={isShown}
        href={formatLink({ source: { text }, ...view, tab: 'races' })}
      >
        {children}
      </a>
    </li>
  );
}

function FindingView({ finding, runs }: { finding: Finding; runs: number }): ReactElement {
  const {
    invariant,
    scenario,
    message,
    hits,
    t,
    pod,
    namespace = DEFAULT_NAMESPACE,
    fix,
    knownGap,
  } = finding;
  return (
    <FindingLink text={scenario} view={{ time: fromSeconds(t), pod: displayName({ name: pod, namespace }) }}>
      <strong>Broken: {INVARIANTS[invariant].title}</strong>
      <span>{message}</span>
      {knownGap && (
        <span className="muted">
          <Badge label={{ text: gapStanding(knownGap), tone: 'stopping' }} /> {KNOWN_GAPS[knownGap].title}.
        </span>
      )}
      <span className="muted">
        In {figure(hits)} of {figure(runs)} runs. {fix && `Prevented by “${SWITCHES[fix].title}”.`}
      </span>
    </FindingLink>
  );
}

function Report({ title, report }: { title: string; report: NonNullable<Search['report']> }): ReactElement {
  const { runs, seconds, findings, errors, outcomes } = report;
  return (
    <>
      <p role="status">
        <strong>{findings.length === 0 ? 'Nothing broke' : counted(findings.length, 'finding')}</strong> in{' '}
        {figure(runs)} runs of “{title}”, in {seconds.toFixed(1)} s.{' '}
        {findings.length > 0 &&
          'Each opens as the smallest scenario that breaks, at the moment that it does.'}
      </p>
      <ul className="findings" aria-label="Findings">
        {findings.map((finding) => (
          <FindingView key={finding.scenario + finding.invariant} finding={finding} runs={runs} />
        ))}
        {errors.map(({ error, scenario }) => (
          <FindingLink key={error} text={scenario}>
            <strong>An error in Podscope itself</strong> <code>{error}</code>
          </FindingLink>
        ))}
      </ul>
      <Outcomes outcomes={outcomes} />
    </>
  );
}

export default function RacesPanel(): ReactElement {
  const { search } = useSearch();
  const [runs, setRuns] = useState(2000);
  const label = useStore(({ pair, view }) => pair?.labels[0] ?? view?.run.kubelet);
  const progress = search?.progress;
  const start = (): void => {
    const { draft, view } = useStore.getState();
    if (draft && view)
      void startSearch(
        view.run.title ?? 'Your scenario',
        draft.text,
        runs,
        view.run.entries.length > LONG_RUN,
      );
  };
  return (
    <>
      <p className="muted">
        Plays this scenario on kubelet {label} over and over, with shifted steps, slow and failing calls,
        outages and restarts, and checks every invariant.
      </p>
      <div className="search-controls">
        {progress ? (
          <label>
            {progress.stage}: {figure(progress.done)} of {figure(progress.total)}
            <progress value={progress.done} max={progress.total} />
          </label>
        ) : (
          <Choice label="How many runs" options={RUNS} value={runs} onChange={setRuns} />
        )}
        <button className={progress ? 'button' : 'button primary'} onClick={progress ? cancelSearch : start}>
          {progress ? 'Cancel' : 'Search'}
        </button>
      </div>
      {search?.error !== undefined && (
        <div className="callout tone-bad" role="alert">
          <strong>The search failed.</strong> {search.error} <CrashLink text={search.text} />
        </div>
      )}
      {search?.report && <Report title={search.title} report={search.report} />}
    </>
  );
}
