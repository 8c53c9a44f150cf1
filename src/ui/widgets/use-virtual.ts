import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, useRef } from 'react';

/** A list this short is drawn whole, so that the browser can search it. */
const MOST_DRAWN_WHOLE = 24;

interface Virtual<Item> {
  readonly ref: (element: HTMLElement | null) => void;
  readonly shown: readonly Item[];
  /** The room of what is not drawn, as `--before` and `--after`. */
  readonly spacers: CSSProperties;
  readonly scrollTo: (index: number) => void;
}

/** The items that are in view in the scrolling element that gets `ref`. */
export function useVirtual<Item>(items: readonly Item[], height: number, topMargin = 0): Virtual<Item> {
  const element = useRef<HTMLElement>(null);
  const enabled = items.length > MOST_DRAWN_WHOLE;
  // eslint-disable-next-line react-hooks/incompatible-library -- This project does not use the React compiler.
  const list = useVirtualizer({
    enabled,
    count: items.length,
    getScrollElement: () => element.current,
    estimateSize: () => height,
    scrollMargin: topMargin,
    overscan: 3,
  });
  const indexes = enabled ? list.getVirtualIndexes() : [];
  const [from, to] = enabled ? [indexes[0] ?? 0, (indexes.at(-1) ?? 0) + 1] : [0, items.length];
  return {
    ref: (scroller) => void (element.current = scroller),
    shown: items.slice(from, to),
    spacers: {
      '--before': `${from * height}px`,
      '--after': `${(items.length - to) * height}px`,
    } as CSSProperties,
    scrollTo(index) {
      const scroller = element.current;
      const top = index * height;
      if (
        scroller &&
        (top < scroller.scrollTop || top + topMargin + height > scroller.scrollTop + scroller.clientHeight)
      )
        scroller.scrollTop = top;
    },
  };
}
