// Changes the scenario. Each change is a new text, run again from the start.
import { MILLISECOND } from '../../kernel/time.ts';
import type { Addition } from '../../scenario/edit.ts';
import { engine, runText } from '../worker/client.ts';
import type { Edit } from '../worker/edits.ts';
import type { Outcome } from '../worker/engine.ts';
import { newDraftId } from './drafts.ts';
import { beginEntry } from './history-entries.ts';
import { show } from './running.ts';
import { type Draft, type Selection, type State, useStore } from './store.ts';

const ACTION_GRID = 10 * MILLISECOND;
/** A text this long runs when the typing pauses, rather than at every key. */
const LONG_TEXT = 20_000;
const TYPING_PAUSE_MS = 300;

/** Changes build on each other, so each waits for the one before. */
let changes = Promise.resolve();
/** The draft that the latest typing made. Typing on from it is the same step of Undo. */
let typedDraft: Draft | undefined;
let typingTimer: ReturnType<typeof setTimeout> | undefined;

function enqueue(run: (state: State, draft: Draft) => Promise<void> | undefined): void {
  changes = changes.then(() => {
    const state = useStore.getState();
    return state.draft && run(state, state.draft);
  });
}

export function change(describe: (state: State) => { edit: Edit } & Partial<State>): void {
  enqueue((state, draft) => {
    const { edit, ...alongside } = describe(state);
    return show({
      compute: () => engine.ask<Outcome>((worker) => worker.edit(draft.text, edit)),
      stateFor: ({ text, addressText }) => {
        if (addressText !== undefined) beginEntry();
        const draftId = state.draftId ?? newDraftId();
        return { draft: { text }, draftId, undoable: [...state.undoable, draft], redoable: [], ...alongside };
      },
      text: draft.text,
    });
  });
}

/** Adds steps at the playhead. */
export function act({ steps, behaviors, nodeDefaults }: Addition, selection?: Selection): void {
  change(({ time: playhead, playing, view }) => {
    const time = Math.ceil(playhead / ACTION_GRID) * ACTION_GRID;
    return {
      edit: { kind: 'steps', time, addition: { steps, behaviors, nodeDefaults } },
      time,
      playing: playing || playhead === view?.run.duration,
      ...(selection && { selection }),
    };
  });
}

function runTyped(text: string): void {
  const isCurrent = (): boolean => useStore.getState().draft?.typed?.text === text;
  void show({
    compute: () => runText(text),
    stateFor: () => {
      typedDraft = { text, typed: isCurrent() ? undefined : useStore.getState().draft?.typed };
      return { draft: typedDraft };
    },
    onMistake: ({ message, line }) => {
      const { draft } = useStore.getState();
      if (!draft || !isCurrent()) return;
      typedDraft = { ...draft, typed: { text, mistake: { message, line } } };
      useStore.setState({ draft: typedDraft });
    },
    text,
  });
}

/** The editor's text. While it has a mistake, the last good run stays up. */
export function typeText(text: string): void {
  const { draft, draftId = newDraftId(), undoable } = useStore.getState();
  if (!draft) return;
  const isNewStep = draft !== typedDraft;
  typedDraft = { ...draft, typed: { text, mistake: draft.typed?.mistake } };
  useStore.setState({
    draft: typedDraft,
    draftId,
    undoable: isNewStep ? [...undoable, draft] : undoable,
    redoable: [],
  });
  clearTimeout(typingTimer);
  if (text.length < LONG_TEXT) runTyped(text);
  else typingTimer = setTimeout(() => runTyped(text), TYPING_PAUSE_MS);
}

function restore(from: 'undoable' | 'redoable', to: 'undoable' | 'redoable'): void {
  enqueue((state, current) => {
    const draft = state[from].at(-1);
    const stacks = { [from]: state[from].slice(0, -1), [to]: [...state[to], current] };
    return (
      draft &&
      show({ compute: () => runText(draft.text), stateFor: () => ({ draft, ...stacks }), text: draft.text })
    );
  });
}

export const undo = (): void => restore('undoable', 'redoable');
export const redo = (): void => restore('redoable', 'undoable');
