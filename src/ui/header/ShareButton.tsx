import { Popover } from 'radix-ui';
import { type ReactElement, useState } from 'react';
import { shareUrl } from '../state/address-bar.ts';

export function ShareButton(): ReactElement {
  const [url, setUrl] = useState('');
  const [copied, setCopied] = useState<boolean>();

  async function share(): Promise<void> {
    const link = shareUrl();
    setUrl(link);
    setCopied(undefined);
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // There is no clipboard outside a secure context, and a browser may refuse it.
      setCopied(false);
    }
  }

  return (
    <Popover.Root onOpenChange={(isOpen) => isOpen && void share()}>
      <Popover.Trigger className="button primary share">Share</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="popup share-popup"
          aria-label="Share"
          align="end"
          sideOffset={6}
          collisionPadding={8}
        >
          <strong role="status">
            {copied ? 'Link copied' : copied === false ? 'Copy this link' : 'Copying…'}
          </strong>
          <input aria-label="Link" readOnly value={url} onFocus={(event) => event.target.select()} />
          <small>
            It opens paused at this moment. The whole scenario is in the link, and no server sees it.
          </small>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
