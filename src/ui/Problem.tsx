import { TriangleAlert } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { FIRST_STORY } from './state/gallery.ts';
import { navigate, openText } from './state/opening.ts';
import type { Problem as ProblemState } from './state/store.ts';
import { CrashLink } from './widgets/CrashLink.tsx';
import { LineOf } from './widgets/LineOf.tsx';

/** A link or a scenario that cannot be run. Whatever text it had is kept here, to be mended. */
export function Problem({ problem }: { problem: ProblemState }): ReactElement {
  const { title, message, line, text, isCrash } = problem;
  const [draft, setDraft] = useState(text);
  return (
    <main className="problem">
      <div role="alert">
        <h2>
          <TriangleAlert aria-hidden size={20} /> {title}
        </h2>
        <p>{line === undefined ? message : `Line ${line}: ${message}`}</p>
      </div>
      {isCrash && <CrashLink text={text} />}
      {text !== undefined && line !== undefined && <LineOf text={text} line={line} />}
      {draft !== undefined && (
        <textarea
          aria-label="Scenario"
          spellCheck={false}
          wrap="off"
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
      )}
      <div className="button-row">
        {draft !== undefined && (
          <button className="button primary" onClick={() => void openText(draft)}>
            Run it again
          </button>
        )}
        <button
          className={draft === undefined ? 'button primary' : 'button'}
          onClick={() => navigate({ source: { example: FIRST_STORY } })}
        >
          Open the first story
        </button>
      </div>
    </main>
  );
}
