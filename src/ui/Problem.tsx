import { TriangleAlert } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { FIRST_STORY } from './state/gallery.ts';
import { navigate } from './state/session.ts';
import type { Problem as ProblemState } from './state/store.ts';

function LineOf({ text, line }: { text: string; line: number }): ReactElement {
  return (
    <pre className="problem-line">
      <span>{line}</span> {text.split('\n')[line - 1]}
    </pre>
  );
}

/** A link or a scenario that cannot be run. Whatever text it had is kept here, to be mended. */
export function Problem({ problem }: { problem: ProblemState }): ReactElement {
  const { title, message, line, text } = problem;
  const [draft, setDraft] = useState(text);
  return (
    <main className="problem">
      <div role="alert">
        <h2>
          <TriangleAlert aria-hidden size={20} /> {title}
        </h2>
        <p>{line === undefined ? message : `Line ${line}: ${message}`}</p>
      </div>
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
          <button className="button primary" onClick={() => navigate({ source: { text: draft } })}>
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
