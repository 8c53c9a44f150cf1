import type { LinkText } from '../../scenario/for-link.ts';
import { formatLink, type Link, MODEL_VERSION } from '../../scenario/link.ts';
import { engine } from '../worker/client.ts';
import { viewFields } from './address-bar.ts';
import { useStore } from './store.ts';

export const urlOf = (link: Link): string => new URL(formatLink(link), location.href).href;

/** A link to a text as it is on the screen, with what the link leaves out and what it carries. */
export async function shareLink(text: string): Promise<LinkText & { link: Link }> {
  const state = useStore.getState();
  const shareable = await engine.call('forSharing', text);
  const link = {
    source: { text: shareable.text },
    time: state.time,
    ...viewFields(state),
    model: MODEL_VERSION,
  };
  return { ...shareable, link };
}
