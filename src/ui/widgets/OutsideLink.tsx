import type { ReactElement, ReactNode } from 'react';

/** Opens in another tab, so that the run stays where it is. */
export function OutsideLink({ href, children }: { href: string; children: ReactNode }): ReactElement {
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
