import { create } from 'zustand';
import type { Micros } from '../../kernel/time.ts';
import type { RunView } from './run-view.ts';

/** A scenario's text, and the story that it is for as long as it is unchanged. */
export interface Draft {
  readonly text: string;
  readonly example?: string;
}

export interface Problem {
  readonly title: string;
  readonly message: string;
  readonly line?: number;
  readonly text?: string;
}

export interface Selection {
  readonly name: string;
  /** Which pod of that name, counting from 1. Without it, the one that matters at the playhead. */
  readonly edition?: number;
}

export interface State {
  readonly draft?: Draft;
  /** The text with its kubelet and seed written out. */
  readonly shareText?: string;
  readonly view?: RunView;
  readonly problem?: Problem;
  /** About how this run was opened, rather than about the run. */
  readonly linkNotes: readonly string[];
  readonly undoable: readonly Draft[];
  readonly redoable: readonly Draft[];
  readonly time: Micros;
  readonly playing: boolean;
  readonly speed: number;
  readonly skipQuiet: boolean;
  /** Until the user picks a pod, the selection follows the story. */
  readonly selection?: Selection;
  readonly tab: string;
}

export const FIRST_TAB = 'why';

export const useStore = create<State>(() => ({
  linkNotes: [],
  undoable: [],
  redoable: [],
  time: 0,
  playing: false,
  speed: 1,
  skipQuiet: true,
  tab: FIRST_TAB,
}));

export function select(selection: Selection): void {
  useStore.setState({ selection });
}
