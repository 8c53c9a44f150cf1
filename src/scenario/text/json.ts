// JSON is YAML, but the platform's parser reads it many times faster. This adds where each part was written.
import type { FieldPath } from '../../kubernetes/validation.ts';
import { MAX_DEPTH } from '../limits.ts';

interface Spot {
  readonly offset: number;
  inside?: Map<string | number, Spot>;
}

export interface JsonValue {
  readonly value: unknown;
  readonly offsetOf: (path: FieldPath) => number;
}

function offsetIn(root: Spot, path: FieldPath): number {
  let spot = root;
  for (const key of path) {
    const inner = spot.inside?.get(key);
    if (!inner) break;
    spot = inner;
  }
  return spot.offset;
}

function endOfString(text: string, start: number): number {
  let end = start + 1;
  while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1;
  return end;
}

function scan(text: string): JsonValue[] | undefined {
  const values: JsonValue[] = [];
  const open: { spot: Spot; inside: Map<string | number, Spot>; isList: boolean }[] = [];
  let current: Spot = { offset: 0 };
  let isEntryDue = false;
  for (let offset = 0; offset < text.length; offset++) {
    const char = text.charAt(offset);
    if (char <= ' ') continue;
    const parent = open.at(-1);
    const end = char === '"' ? endOfString(text, offset) : offset;
    if (!parent) {
      if (char !== '{' && char !== '[') return undefined;
      current = { offset };
    } else if (isEntryDue && char !== '}' && char !== ']') {
      const key = parent.isList ? parent.inside.size : text.slice(offset + 1, end);
      if (parent.inside.has(key) || !(parent.isList || char === '"')) return undefined;
      current = { offset };
      parent.inside.set(key, current);
    }
    isEntryDue = char === ',' || char === '{' || char === '[';
    if (char === '{' || char === '[') {
      current.inside = new Map();
      if (open.push({ spot: current, inside: current.inside, isList: char === '[' }) > MAX_DEPTH)
        return undefined;
    } else if (parent && (char === '}' || char === ']')) {
      open.pop();
      const { spot } = parent;
      if (open.length === 0)
        values.push({
          value: JSON.parse(text.slice(spot.offset, offset + 1)),
          offsetOf: (path) => offsetIn(spot, path),
        });
    }
    offset = end;
  }
  return open.length === 0 ? values : undefined;
}

/** One value, or several in a row as jq prints them. Nothing for other text, which the YAML reader then judges. */
export function readJson(text: string): JsonValue[] | undefined {
  try {
    return scan(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
