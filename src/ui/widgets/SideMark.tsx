import type { ReactElement } from 'react';

export function SideMark({ side }: { side: number }): ReactElement {
  return <b className={`side-mark side-${side}`}>{side === 0 ? 'A' : 'B'}</b>;
}
