import { create } from 'zustand';
import type { Micros } from '../../kernel/time.ts';
import type { Diagnosis } from '../../scenario/diagnose/diagnose.ts';
import type { KubeletChoice, Scenario } from '../../scenario/scenario.ts';
import type { Pair, RunView } from './run-view.ts';

export interface Mistake {
  readonly message: string;
  readonly line: number;
}

/** A scenario's text, and the story that it is for as long as it is unchanged. */
export interface Draft {
  readonly text: string;
  readonly example?: string;
  /** What is in the editor and has not run: not yet, or because of a mistake. */
  readonly typed?: { readonly text: string; readonly mistake?: Mistake };
}

export interface Problem {
  readonly title: string;
  readonly message: string;
  readonly line?: number;
  readonly text?: string;
  /** The fault is Podscope's, so it is worth reporting. */
  readonly isCrash?: boolean;
}

export interface Selection {
  readonly name: string;
  /** Which pod of that name, counting from 1. Without it, the one that matters at the playhead. */
  readonly edition?: number;
}

/** The scenario's own kubelet, or the one that it is compared with. */
export type Side = 0 | 1;

export interface State {
  readonly draft?: Draft;
  /** Where the draft is kept in the browser. It gets one once the user has made it their own. */
  readonly draftId?: string;
  /** The text without its secrets, unless it is too long for the address bar. */
  readonly addressText?: string;
  readonly view?: RunView;
  readonly pair?: Pair;
  readonly choices: readonly KubeletChoice[];
  readonly behaviors: Scenario['behaviors'];
  /** Of pasted pods that are in trouble. They stay while the user tries one cause after another. */
  readonly diagnoses: readonly Diagnosis[];
  /** The side that the side panel is about. */
  readonly side: Side;
  readonly problem?: Problem;
  /** From 0 to 1, while a run takes long enough to be noticed. */
  readonly progress?: number;
  /** About how this run was opened or kept, rather than about the run. */
  readonly linkNotes: readonly string[];
  readonly undoable: readonly Draft[];
  readonly redoable: readonly Draft[];
  readonly time: Micros;
  readonly playing: boolean;
  readonly speed: number;
  readonly skipQuiet: boolean;
  /** Until the user picks a pod, the selection follows the story. */
  readonly selection?: Selection;
  /** Without one, the first that the side panel has. */
  readonly tab?: string;
  readonly dialog?: 'gallery' | 'paste' | 'help';
  /** Only pods with this in their name are listed. */
  readonly filter: string;
  readonly embed: boolean;
}

export const useStore = create<State>(() => ({
  choices: [],
  behaviors: new Map(),
  diagnoses: [],
  side: 0,
  linkNotes: [],
  undoable: [],
  redoable: [],
  time: 0,
  playing: false,
  speed: 1,
  skipQuiet: true,
  filter: '',
  embed: false,
}));

export function select(selection: Selection): void {
  useStore.setState({ selection });
}

export function showTab(tab: State['tab']): void {
  useStore.setState({ tab });
}

export function showDialog(dialog: State['dialog']): void {
  useStore.setState({ dialog });
}
