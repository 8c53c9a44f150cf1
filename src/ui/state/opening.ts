// Opens a scenario afresh: from a link, the gallery, a kept draft or pasted text.
import { formatLink, type Link, LinkError, MODEL_VERSION } from '../../scenario/link.ts';
import { runText } from '../worker/client.ts';
import { typeText } from './changes.ts';
import { loadDraft, newDraftId, type StoredDraft } from './drafts.ts';
import { loadStory } from './gallery.ts';
import { beginEntry } from './history-entries.ts';
import { show } from './running.ts';
import { type Mistake, showDialog, type State } from './store.ts';

const OTHER_MODEL =
  'This link was made with another version of the model, so timings may differ from what its sender saw.';
const NO_DRAFT =
  'It names a draft that this browser does not have. A long scenario is not in the address bar: use Share to pass it on.';

const stateOf = ({ time, pod, edition, tab, side, model, embed }: Omit<Link, 'source'>): Partial<State> => ({
  linkNotes: model !== undefined && model !== MODEL_VERSION ? [OTHER_MODEL] : [],
  diagnoses: [],
  undoable: [],
  redoable: [],
  time: time ?? 0,
  playing: time === undefined,
  selection: pod === undefined ? undefined : { name: pod, edition },
  tab,
  side: side === 'b' ? 1 : 0,
  embed: embed ?? false,
  filter: '',
});

async function textOf(source: Link['source'], kept: StoredDraft | undefined): Promise<string> {
  if (kept) return kept.text;
  if ('draft' in source) throw new LinkError(NO_DRAFT);
  return 'text' in source ? source.text : loadStory(source.example);
}

/** A draft that was kept under this very address has what the address leaves out: secrets, and a mistake being mended. */
export async function open({ source, ...rest }: Link, keptAs?: string): Promise<void> {
  const id = 'draft' in source ? source.draft : keptAs;
  const stored = id === undefined ? undefined : loadDraft(id);
  const kept = 'draft' in source || stored?.address === formatLink({ source }) ? stored : undefined;
  const example = 'example' in source ? source.example : undefined;
  await show({
    compute: async () => runText(await textOf(source, kept)),
    stateFor: ({ text }) => ({
      ...stateOf(rest),
      draft: { text, example, typed: kept?.typed === undefined ? undefined : { text: kept.typed } },
      draftId: kept && id,
    }),
    text: kept?.typed ?? kept?.text ?? ('text' in source ? source.text : undefined),
  });
  if (kept?.typed !== undefined) typeText(kept.typed);
}

/** For what holds no secret: a story, or a kept draft. */
export function navigate(link: Link): void {
  showDialog(undefined);
  history.pushState(null, '', formatLink(link));
  void open(link);
}

interface Opening extends Omit<Link, 'source'> {
  readonly onMistake?: (mistake: Mistake) => void;
  readonly diagnoses?: State['diagnoses'];
  /** What Podscope wrote is not kept as a draft until the user changes it. */
  readonly isOwn?: boolean;
}

/** A text reaches the address bar only once it has run, and without its secrets. */
export function openText(
  text: string,
  { onMistake, diagnoses = [], isOwn = true, ...view }: Opening = {},
): Promise<void> {
  return show({
    compute: () => runText(text),
    stateFor: () => {
      beginEntry();
      return {
        ...stateOf(view),
        draft: { text },
        draftId: isOwn ? newDraftId() : undefined,
        diagnoses,
        dialog: undefined,
      };
    },
    onMistake,
    text,
  });
}
