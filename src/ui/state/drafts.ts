// The user's own scenarios, kept in the browser. docs/scenarios.md describes the format.
const PREFIX = 'podscope.draft.';
const MOST_DRAFTS = 30;

export interface StoredDraft {
  readonly version: 1;
  readonly savedAt: number;
  readonly title?: string;
  /** The last text that ran. */
  readonly text: string;
  /** What was in the editor, if that differs. */
  readonly typed?: string;
  /** The address that it was saved under, which tells a reload from a step back in history. */
  readonly address: string;
}

export const newDraftId = (): string => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);

/** A browser may refuse storage altogether, and anything may have written to it. */
export function loadDraft(id: string): StoredDraft | undefined {
  try {
    const draft = JSON.parse(localStorage.getItem(PREFIX + id) ?? 'null') as Partial<StoredDraft> | null;
    return draft?.version === 1 && typeof draft.text === 'string' ? (draft as StoredDraft) : undefined;
  } catch {
    return undefined;
  }
}

/** The newest first. */
export function listDrafts(): (StoredDraft & { id: string })[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => {
        const id = key.slice(PREFIX.length);
        const draft = key.startsWith(PREFIX) ? loadDraft(id) : undefined;
        return draft ? { ...draft, id } : [];
      })
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

export function forgetDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

/** Says whether the browser took it. */
export function saveDraft(id: string, draft: Omit<StoredDraft, 'version' | 'savedAt'>): boolean {
  try {
    if (localStorage.getItem(PREFIX + id) === null)
      for (const old of listDrafts().slice(MOST_DRAFTS - 1)) forgetDraft(old.id);
    localStorage.setItem(PREFIX + id, JSON.stringify({ version: 1, savedAt: Date.now(), ...draft }));
    return true;
  } catch {
    return false;
  }
}
