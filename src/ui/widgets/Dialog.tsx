import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { showDialog } from '../state/store.ts';
import { IconButton } from './IconButton.tsx';

interface Props {
  title: string;
  className?: string;
  children: ReactNode;
}

function openModal(element: HTMLDialogElement | null): void {
  if (!element || element.open) return;
  element.showModal();
  element.querySelector<HTMLElement>('textarea, input[type=search]')?.focus();
}

/** The browser's own dialog, which traps the focus and gives it back without injecting a style sheet. */
export function Dialog({ title, className = '', children }: Props): ReactElement {
  return (
    <dialog
      ref={openModal}
      className={`dialog ${className}`}
      aria-label={title}
      closedby="any"
      onClose={() => showDialog(undefined)}
    >
      <form method="dialog" className="panel-head">
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" shortcut="Esc" />
      </form>
      {children}
    </dialog>
  );
}
