// The address bar always holds the scenario, and whatever is put there is opened.
import { formatLink, type Link, MODEL_VERSION, parseLink } from '../../scenario/link.ts';
import { FIRST_STORY } from './gallery.ts';
import { open, showProblem } from './session.ts';
import { FIRST_TAB, type State, useStore } from './store.ts';

/** Browsers limit how often a page may rewrite its address, and scrubbing would pass that limit. */
const SCRUB_DELAY_MS = 150;

const viewFields = ({ selection, tab }: State): Omit<Link, 'source'> => ({
  pod: selection?.name,
  edition: selection?.edition,
  tab: tab === FIRST_TAB ? undefined : tab,
});

export function shareUrl(): string {
  const state = useStore.getState();
  const link = {
    source: { text: state.shareText ?? '' },
    time: state.time,
    ...viewFields(state),
    model: MODEL_VERSION,
  };
  return new URL(formatLink(link), location.href).href;
}

function write(): void {
  const state = useStore.getState();
  const { draft, problem, playing, time, view } = state;
  if (!draft || problem) return;
  const source = draft.example === undefined ? { text: draft.text } : { example: draft.example };
  // A link with a time opens paused. One taken during or after playback plays from the start.
  const isPaused = !playing && time < (view?.run.duration ?? 0);
  history.replaceState(
    null,
    '',
    formatLink({ source, time: isPaused ? time : undefined, ...viewFields(state) }),
  );
  document.title = view?.run.title ? `${view.run.title} · Podscope` : 'Podscope';
}

export function followAddressBar(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const read = (): void => {
    clearTimeout(timer);
    try {
      open(parseLink(location.hash) ?? { source: { example: FIRST_STORY } });
    } catch (error) {
      showProblem(error);
    }
  };
  window.addEventListener('popstate', read);
  useStore.subscribe((state, previous) => {
    const changed = (keys: (keyof State)[]): boolean => keys.some((key) => state[key] !== previous[key]);
    if (changed(['draft', 'playing', 'selection', 'tab'])) write();
    else if (!state.playing && changed(['time'])) {
      clearTimeout(timer);
      timer = setTimeout(write, SCRUB_DELAY_MS);
    }
  });
  read();
}
