import { Popover } from 'radix-ui';
import { type ReactElement, useEffect, useState } from 'react';
import { counted } from '../../views/format.ts';
import { useAnswer } from '../state/hooks.ts';
import { shareLink, urlOf } from '../state/sharing.ts';
import { Choice } from '../widgets/Choice.tsx';
import { copy } from '../widgets/copy.ts';
import { belowTrigger, type PopupProps } from '../widgets/popup.ts';

/** Chat and mail programs begin to cut links at about this length. */
const LONG_LINK = 8000;
const FORMS = [
  { value: 'Link', title: 'Link' },
  { value: 'Embed code', title: 'Embed in a page' },
] as const;

export default function SharePopup({ trigger, onClose }: PopupProps): ReactElement {
  const shared = useAnswer(shareLink);
  const [form, setForm] = useState<(typeof FORMS)[number]['value']>('Link');
  const [copied, setCopied] = useState<{ text: string; worked: boolean }>();
  const text =
    shared &&
    (form === 'Link'
      ? urlOf(shared.link)
      : `<iframe src="${urlOf({ ...shared.link, time: undefined, tab: undefined, embed: true }).replaceAll('&', '&amp;')}" title="Podscope" width="100%" height="640" loading="lazy"></iframe>`);

  useEffect(() => {
    if (text !== undefined) void copy(text).then((worked) => setCopied({ text, worked }));
  }, [text]);

  const status =
    !copied || copied.text !== text
      ? 'Copying…'
      : copied.worked
        ? `${form} copied`
        : `Copy this ${form.toLowerCase()}`;
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={trigger} />
      <Popover.Portal>
        <Popover.Content
          className="popup share-popup"
          aria-label="Share"
          align="end"
          {...belowTrigger(trigger)}
        >
          <strong role="status">{status}</strong>
          <Choice label="Share as" options={FORMS} value={form} onChange={setForm} />
          <input
            className="field"
            aria-label={form}
            readOnly
            value={text ?? ''}
            onFocus={(event) => event.target.select()}
          />
          <p className="muted">
            {form === 'Link'
              ? 'It opens paused at this moment.'
              : 'It shows the graph and the timeline, and plays from the start.'}{' '}
            The whole scenario is in the link, and no server sees it.
            {text !== undefined &&
              text.length > LONG_LINK &&
              ` At ${Math.round(text.length / 1000)} kB, some programs will cut it short: a downloaded file is safer.`}
          </p>
          {shared && shared.dropped.length > 0 && (
            <p className="callout tone-good">
              <strong>Left out:</strong> {shared.dropped.join('; ')}.
            </p>
          )}
          {shared && shared.envValues.length > 0 && (
            <div className="callout tone-stopping">
              <strong>It carries {counted(shared.envValues.length, 'environment value')}.</strong> Check that
              none is a secret.
              <ul aria-label="Environment values in the link" tabIndex={0}>
                {shared.envValues.map(({ pod, container, name, value }, index) => (
                  <li key={index} title={`${pod} / ${container}`}>
                    {name}={value}
                  </li>
                ))}
              </ul>
            </div>
          )}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
