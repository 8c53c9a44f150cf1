import type { CSSProperties } from 'react';
import { type Card, columnAt } from '../../views/cards.ts';
import { useReducedMotion } from '../state/hooks.ts';
import { useStore } from '../state/store.ts';
import type { Lane } from './sizes.ts';

export function useCardPosition(card: Card, { abreast }: Lane): CSSProperties {
  const isStill = useReducedMotion();
  const column = useStore(({ time }) => columnAt(card, time, isStill ? 0 : undefined));
  return {
    '--column': column,
    '--lane': Math.floor(card.lane / abreast),
    '--place': card.lane % abreast,
  } as CSSProperties;
}
