import { useSyncExternalStore } from 'react';
import { type Micros, MILLISECOND } from '../../kernel/time.ts';
import { displayName } from '../../kubernetes/pods.ts';
import { currentPodOf, type Moment, type PodNow } from '../../views/moment.ts';
import type { RunView } from './run-view.ts';
import { type State, useStore } from './store.ts';

const TENTH = 100 * MILLISECOND;

function viewOf({ view }: State): RunView {
  if (!view) throw new Error('The panels are shown only when there is a run.');
  return view;
}

export const useView = (): RunView => useStore(viewOf);

export const useMoment = (): Moment => useStore((state) => viewOf(state).momentAt(state.time));

/** For text that counts in tenths of a second, and need not render on every frame. */
export const useCoarseTime = (): Micros =>
  useStore((state) => Math.max(Math.floor(state.time / TENTH) * TENTH, viewOf(state).momentAt(state.time).t));

export function selectedNameOf(state: State): string | undefined {
  const { history } = viewOf(state);
  if (state.selection && history.subjects.has(state.selection.name)) return state.selection.name;
  const isKnown = ({ target }: { target?: Parameters<typeof displayName>[0] }): boolean =>
    target !== undefined && history.subjects.has(displayName(target));
  const cue =
    history.node.last('caption', state.time, isKnown) ?? history.node.last('step', state.time, isKnown);
  return cue?.target ? displayName(cue.target) : history.subjects.keys().next().value;
}

export const useSelectedName = (): string | undefined => useStore(selectedNameOf);

export function useSelectedPod(): PodNow | undefined {
  const moment = useMoment();
  const name = useSelectedName();
  const edition = useStore((state) => state.selection?.edition);
  if (name === undefined) return undefined;
  const chosen = moment.history.subjects.get(name)?.pods[(edition ?? 0) - 1];
  return moment.pods.find(({ history }) => history === chosen) ?? currentPodOf(moment, name);
}

export function useMediaQuery(query: string): boolean {
  return useSyncExternalStore(
    (onChange) => {
      const media = matchMedia(query);
      media.addEventListener('change', onChange);
      return () => media.removeEventListener('change', onChange);
    },
    () => matchMedia(query).matches,
  );
}

export const useReducedMotion = (): boolean => useMediaQuery('(prefers-reduced-motion: reduce)');
