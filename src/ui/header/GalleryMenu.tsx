import { type ReactElement, useEffect, useState } from 'react';
import { loadGallery, type Story } from '../state/gallery.ts';
import { navigate } from '../state/session.ts';
import { useStore } from '../state/store.ts';
import { Menu } from '../widgets/Menu.tsx';

export function GalleryMenu(): ReactElement {
  const [stories, setStories] = useState<readonly Story[]>([]);
  const example = useStore((state) => state.draft?.example);
  const title = useStore(({ view, problem }) =>
    view && !problem ? (view.run.title ?? 'Your scenario') : 'Choose a story',
  );

  useEffect(() => {
    // Opening a story reports a gallery that cannot be loaded. A scenario from a link runs without one.
    loadGallery().then(setStories, () => undefined);
  }, []);

  const items = stories.map(({ name, group, title, summary }) => ({
    title,
    group,
    hint: summary,
    current: name === example,
    onSelect: () => navigate({ source: { example: name } }),
  }));
  return (
    <Menu items={items} label={`Stories: ${title}`} className="gallery">
      <span>{title}</span>
    </Menu>
  );
}
