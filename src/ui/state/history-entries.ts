// The browser's history. A write costs milliseconds, so a change makes one, or none if nothing would differ.
let isNewEntryWanted = false;

/** The next address that is written becomes a step that Back returns from. */
export function beginEntry(): void {
  isNewEntryWanted = true;
}

/** Says whether the browser allowed it. */
export function writeEntry(address: string, draftId: string | undefined): boolean {
  try {
    if (isNewEntryWanted) history.pushState(draftId, '', address);
    else if (address !== location.hash || draftId !== draftOfEntry())
      history.replaceState(draftId, '', address);
    isNewEntryWanted = false;
    return true;
  } catch {
    return false;
  }
}

export const draftOfEntry = (): string | undefined =>
  typeof history.state === 'string' ? history.state : undefined;

export const isEntryPending = (): boolean => isNewEntryWanted;
