// The address bar always holds the scenario, and whatever is put there is opened.
import { formatLink, type Link, parseLink } from '../../scenario/link.ts';
import { newDraftId, saveDraft } from './drafts.ts';
import { FIRST_STORY } from './gallery.ts';
import { draftOfEntry, isEntryPending, writeEntry } from './history-entries.ts';
import { open } from './opening.ts';
import { showProblem } from './running.ts';
import { type Draft, type State, useStore } from './store.ts';

/** Browsers limit how often a page may rewrite its address, and scrubbing or typing would pass that limit. */
const LEAST_GAP_MS = 350;
const NOT_KEPT = 'This browser would not keep the draft, so a reload may lose it. Download the scenario.';

export const viewFields = ({ selection, tab, side }: State): Omit<Link, 'source'> => ({
  pod: selection?.name,
  edition: selection?.edition,
  tab,
  side: side === 1 ? 'b' : undefined,
});

function sourceOf({ addressText, draftId = '' }: State, { example }: Draft): Link['source'] {
  if (example !== undefined) return { example };
  return addressText === undefined ? { draft: draftId } : { text: addressText };
}

function keepDraft(state: State): void {
  const { draft, draftId, addressText, view, linkNotes } = state;
  if (!draft) return;
  if (draftId === undefined) {
    if (addressText === undefined) useStore.setState({ draftId: newDraftId() });
    return;
  }
  const address = formatLink({ source: sourceOf(state, draft) });
  const isKept = saveDraft(draftId, {
    title: view?.run.title,
    text: draft.text,
    typed: draft.typed?.text,
    address,
  });
  if (!isKept && !linkNotes.includes(NOT_KEPT)) useStore.setState({ linkNotes: [...linkNotes, NOT_KEPT] });
}

/** Says whether the browser allowed it. */
function write(): boolean {
  const state = useStore.getState();
  const { draft, draftId, problem, playing, time, view, embed } = state;
  if (!draft || problem) return true;
  // A link with a time opens paused. One taken during or after playback plays from the start.
  const isPaused = !playing && time < (view?.run.duration ?? 0);
  const link = {
    source: sourceOf(state, draft),
    time: isPaused ? time : undefined,
    embed,
    ...viewFields(state),
  };
  document.title = view?.run.title ? `${view.run.title} · Podscope` : 'Podscope';
  return writeEntry(formatLink(link), draftId);
}

export function followAddressBar(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStale = false;
  const writeSoon = (): void => {
    isStale = timer !== undefined;
    if (isStale) return;
    isStale = !write();
    timer = setTimeout(() => {
      timer = undefined;
      if (isStale) writeSoon();
    }, LEAST_GAP_MS);
  };
  const read = (): void => {
    isStale = false;
    try {
      void open(parseLink(location.hash) ?? { source: { example: FIRST_STORY } }, draftOfEntry());
    } catch (error) {
      showProblem(error);
    }
  };
  window.addEventListener('popstate', read);
  useStore.subscribe((state, previous) => {
    const changed = (...keys: (keyof State)[]): boolean => keys.some((key) => state[key] !== previous[key]);
    if (changed('draft', 'draftId')) keepDraft(state);
    // A draft is found again by its address, so only scrubbing waits.
    const isUrgent =
      isEntryPending() || changed('addressText', 'draftId', 'playing', 'selection', 'tab', 'side');
    if (isUrgent ? !write() : changed('draft') || (!state.playing && changed('time'))) writeSoon();
  });
  read();
}
