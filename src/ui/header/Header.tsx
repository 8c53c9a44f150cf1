import './header.css';
import { Plus, Redo2, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { POD_TEMPLATES, podToAdd } from '../actions/pod-templates.ts';
import { act, redo, undo } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Menu } from '../widgets/Menu.tsx';
import { GalleryMenu } from './GalleryMenu.tsx';
import { ShareButton } from './ShareButton.tsx';

export function Header(): ReactElement {
  const view = useStore((state) => (state.problem ? undefined : state.view));
  const canUndo = useStore((state) => state.undoable.length > 0);
  const canRedo = useStore((state) => state.redoable.length > 0);
  const templates = POD_TEMPLATES.map((template) => ({
    ...template,
    onSelect: () => {
      const { addition, name } = podToAdd(template, (taken) => view?.history.subjects.has(taken) ?? false);
      act(addition, { name });
    },
  }));
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" width={20} height={20} />
        Podscope
      </h1>
      <GalleryMenu />
      {view && (
        <>
          <Menu items={templates} className="add-pod">
            <Plus aria-hidden size={15} />
            Add a pod
          </Menu>
          <span className="header-gap" />
          <span className="release">kubelet {view.run.kubelet}</span>
          <IconButton icon={Undo2} label="Undo" shortcut="Ctrl+Z" disabled={!canUndo} onClick={undo} />
          <IconButton icon={Redo2} label="Redo" shortcut="Ctrl+Shift+Z" disabled={!canRedo} onClick={redo} />
          <ShareButton />
        </>
      )}
    </header>
  );
}
