import type { ReactElement } from 'react';
import { cancelRun } from '../state/running.ts';
import { useStore } from '../state/store.ts';

/** Shown only for a run that takes long enough to be noticed. */
export function Progress(): ReactElement | null {
  const progress = useStore((state) => state.progress);
  if (progress === undefined) return null;
  return (
    <div className="popup floating progress">
      Simulating
      <progress aria-label="Simulating" value={progress || undefined} />
      <button className="button" onClick={cancelRun}>
        Cancel
      </button>
    </div>
  );
}
