// Asks the worker for a run, and puts it on the screen.
import { LinkError } from '../../scenario/link.ts';
import { Cancelled, engine } from '../worker/client.ts';
import type { Outcome, Ran } from '../worker/engine.ts';
import { pairOf, RunView } from './run-view.ts';
import { type Mistake, type State, useStore } from './store.ts';

const PROGRESS_PERIOD_MS = 300;

let latestRequest = 0;

export function showProblem(error: unknown, text?: string): void {
  const message = error instanceof Error ? error.message : String(error);
  const isCrash = !(error instanceof LinkError || error instanceof Cancelled);
  const title = isCrash
    ? 'Podscope ran into an error of its own'
    : error instanceof LinkError
      ? 'This link cannot be opened'
      : 'The run was cancelled';
  useStore.setState({ problem: { title, message, text, isCrash }, playing: false, dialog: undefined });
}

export interface Request {
  readonly compute: () => Promise<Outcome>;
  /** What changes along with the run. */
  readonly stateFor: (ran: Ran) => Partial<State>;
  /** Without this, a mistake takes over the page. */
  readonly onMistake?: (mistake: Mistake) => void;
  /** The user's text, which must outlive any failure. */
  readonly text?: string;
}

function display(ran: Ran, changes: Partial<State>): void {
  const { runs, choices, behaviors, diagnoses, addressText } = ran;
  const view = new RunView(runs[0]);
  const pair = runs[1] && pairOf(view, new RunView(runs[1]));
  const { time, side } = { ...useStore.getState(), ...changes };
  useStore.setState({
    ...changes,
    view,
    pair,
    choices,
    behaviors,
    ...(diagnoses.length > 0 && { diagnoses }),
    addressText,
    problem: undefined,
    side: pair ? side : 0,
    time: Math.min(time, view.run.duration),
  });
}

/** The old picture stays up until the new run is there. Of several requests, only the latest is shown. */
export async function show({ compute, stateFor, onMistake, text }: Request): Promise<void> {
  const request = ++latestRequest;
  let isPending = true;
  const report = (progress: number): void => {
    if (isPending && request === latestRequest) useStore.setState({ progress });
  };
  const timer = setInterval(() => {
    // The worker does not answer while it parses.
    report(useStore.getState().progress ?? 0);
    engine.ask((worker) => worker.progress()).then(report, () => undefined);
  }, PROGRESS_PERIOD_MS);
  try {
    const outcome = await compute();
    if (request !== latestRequest || outcome.kind === 'superseded') return;
    if (outcome.kind === 'ran') display(outcome, stateFor(outcome));
    else if (onMistake) onMistake(outcome);
    else useStore.setState({ problem: { title: 'This scenario cannot be run', ...outcome }, playing: false });
  } catch (error) {
    const hasPicture = useStore.getState().view !== undefined;
    if (request === latestRequest && !(error instanceof Cancelled && hasPicture)) showProblem(error, text);
  } finally {
    isPending = false;
    clearInterval(timer);
    if (request === latestRequest) useStore.setState({ progress: undefined });
  }
}

export const cancelRun = (): void => engine.stop();
