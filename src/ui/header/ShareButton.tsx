import { Popover } from 'radix-ui';
import { lazy, type ReactElement } from 'react';
import { Boundary } from '../widgets/Boundary.tsx';

const ShareSheet = lazy(() => import('./ShareSheet.tsx'));

export function ShareButton(): ReactElement {
  return (
    <Popover.Root>
      <Popover.Trigger className="button primary">Share</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup share-popup"
          aria-label="Share"
          align="end"
          sideOffset={6}
          collisionPadding={8}
        >
          <Boundary name="Share">
            <ShareSheet />
          </Boundary>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
