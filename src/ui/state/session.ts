// Opens scenarios and changes them. Each change is a new text, run again from the start.
import { type Micros, MILLISECOND } from '../../kernel/time.ts';
import type { Addition } from '../../scenario/edit.ts';
import { formatLink, type Link, LinkError, MODEL_VERSION } from '../../scenario/link.ts';
import { engine, engineFailure } from '../worker/client.ts';
import type { Outcome } from '../worker/engine.ts';
import { loadStory } from './gallery.ts';
import { RunView } from './run-view.ts';
import { type Draft, FIRST_TAB, type Problem, type Selection, type State, useStore } from './store.ts';

const ACTION_GRID = 10 * MILLISECOND;
const OTHER_MODEL =
  'This link was made with another version of the model, so timings may differ from what its sender saw.';

let latestRequest = 0;
/** Changes build on each other, so each waits for the one before. */
let changes = Promise.resolve();

export function showProblem(error: unknown, text?: string): void {
  const message = error instanceof Error ? error.message : String(error);
  const title =
    error instanceof LinkError ? 'This link cannot be opened' : 'Podscope ran into an error of its own';
  useStore.setState({ problem: { title, message, text }, playing: false });
}

/** The old picture stays up until the new run is there. Of several requests, only the latest is shown. */
async function show(
  compute: () => Promise<Outcome>,
  stateFor: (text: string) => Partial<State>,
  text?: string,
): Promise<void> {
  const request = ++latestRequest;
  try {
    const outcome = await Promise.race([compute(), engineFailure]);
    if (request !== latestRequest || outcome.kind === 'superseded') return;
    if (outcome.kind === 'refused') {
      const problem: Problem = { title: 'This scenario cannot be run', ...outcome };
      useStore.setState({ problem, playing: false });
      return;
    }
    const { run, shareText } = outcome;
    const state = stateFor(outcome.text);
    const time = Math.min(state.time ?? useStore.getState().time, run.duration);
    useStore.setState({ ...state, view: new RunView(run), shareText, problem: undefined, time });
  } catch (error) {
    if (request === latestRequest) showProblem(error, text);
  }
}

export function open({ source, time, pod, edition, tab, model }: Link): void {
  const example = 'example' in source ? source.example : undefined;
  void show(
    async () => engine.run('text' in source ? source.text : await loadStory(source.example)),
    (text) => ({
      draft: { text, example },
      linkNotes: model !== undefined && model !== MODEL_VERSION ? [OTHER_MODEL] : [],
      undoable: [],
      redoable: [],
      time: time ?? 0,
      playing: time === undefined,
      selection: pod === undefined ? undefined : { name: pod, edition },
      tab: tab ?? FIRST_TAB,
    }),
    'text' in source ? source.text : undefined,
  );
}

export function navigate(link: Link): void {
  history.pushState(null, '', formatLink(link));
  open(link);
}

function change(run: (state: State, draft: Draft) => Promise<void> | undefined): void {
  changes = changes.then(() => {
    const state = useStore.getState();
    return state.draft && run(state, state.draft);
  });
}

/** Adds steps at the playhead. */
export function act(addition: Addition, selection?: Selection): void {
  change(({ time: playhead, undoable, playing, view }, draft) => {
    const time: Micros = Math.ceil(playhead / ACTION_GRID) * ACTION_GRID;
    return show(
      () => engine.act(draft.text, time, addition),
      (text) => {
        // The address bar fills this entry in.
        history.pushState(null, '');
        return {
          draft: { text },
          undoable: [...undoable, draft],
          redoable: [],
          time,
          playing: playing || playhead === view?.run.duration,
          ...(selection && { selection }),
        };
      },
      draft.text,
    );
  });
}

function restore(from: 'undoable' | 'redoable', to: 'undoable' | 'redoable'): void {
  change((state, current) => {
    const draft = state[from].at(-1);
    const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], current] };
    return (
      draft &&
      show(
        () => engine.run(draft.text),
        () => ({ draft, ...stacks }),
        draft.text,
      )
    );
  });
}

export const undo = (): void => restore('undoable', 'redoable');
export const redo = (): void => restore('redoable', 'undoable');
