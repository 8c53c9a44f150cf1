import { step, togglePlaying } from './state/playback.ts';
import { redo, undo } from './state/session.ts';

const TYPING = 'textarea, input:not([type=range]), [role=menu], [role=dialog]';
const CONTROLS = 'button, a, input, summary, [role=tab]';

function actionFor({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
  target,
}: KeyboardEvent): (() => void) | undefined {
  const element = target instanceof Element ? target : undefined;
  if (altKey || element?.closest(TYPING)) return undefined;
  if (ctrlKey || metaKey) return key.toLowerCase() === 'z' ? (shiftKey ? redo : undo) : undefined;
  if (key === ',' || key === '.') return () => step(key === '.' ? 1 : -1);
  return key === ' ' && !element?.closest(CONTROLS) ? togglePlaying : undefined;
}

export function handleShortcut(event: KeyboardEvent): void {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
