import type { ReactElement } from 'react';

const LONGEST_EXCERPT = 300;

export function LineOf({ text, line }: { text: string; line: number }): ReactElement {
  return (
    <pre className="problem-line">
      <span>{line}</span> {text.split('\n', line)[line - 1]?.slice(0, LONGEST_EXCERPT)}
    </pre>
  );
}
