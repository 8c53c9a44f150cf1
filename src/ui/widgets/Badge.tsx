import type { ReactElement } from 'react';
import type { Label } from '../../views/format.ts';

export function Badge({ label: { text, tone } }: { label: Label }): ReactElement {
  return (
    <span className={`badge tone-${tone}`} title={text}>
      {text}
    </span>
  );
}
