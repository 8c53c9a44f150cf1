// Shell patterns. A regular expression would do, but some take for ever to fail.
import { CannotFollow, LIMITS, notModelled } from './limits.ts';

type Token = '*' | ((character: string) => boolean);

export const escapePattern = (text: string): string => text.replace(/[\\*?[\]]/g, '\\$&');
export const hasWildcard = (pattern: string): boolean => /[*?]|\[[^[]+\]/.test(pattern.replace(/\\./gs, '_'));

function bracket(body: string): Token {
  if (body.includes('[:')) throw notModelled('a character class');
  const isNegated = /^[!^]/.test(body);
  const ranges = [...body.slice(isNegated ? 1 : 0).matchAll(/\\?(.)(?:-(.))?/gs)];
  return (character) =>
    isNegated !== ranges.some(([, low = '', high = low]) => low <= character && character <= high);
}

function tokensOf(pattern: string): Token[] {
  return Array.from(
    pattern.matchAll(/\[([!^]?.[^\]]{0,200})\]|\\(.)|./gs),
    ([text, body, escaped]): Token => {
      if (body !== undefined) return bracket(body);
      if (text === '*') return '*';
      return (character) => text === '?' || character === (escaped ?? text);
    },
  );
}

/** The lengths of the beginnings (or the ends) of a text that match, shortest first. */
export function matchingLengths(pattern: string, text: string, fromEnd = false): number[] {
  if (pattern.length * (text.length + 1) > LIMITS.matching)
    throw new CannotFollow('it matches too much text');
  const tokens = fromEnd ? tokensOf(pattern).reverse() : tokensOf(pattern);
  const lengths: number[] = [];
  let states = new Set([0]);
  for (let length = 0; length <= text.length && states.size > 0; length++) {
    const character = text.charAt(fromEnd ? text.length - 1 - length : length);
    const next = new Set<number>();
    for (const state of states) {
      const token = tokens[state];
      if (token === undefined) lengths.push(length);
      else if (token === '*') {
        states.add(state + 1);
        next.add(state);
      } else if (token(character)) next.add(state + 1);
    }
    states = next;
  }
  return lengths;
}

export const matches = (pattern: string, text: string): boolean =>
  matchingLengths(pattern, text).at(-1) === text.length;
