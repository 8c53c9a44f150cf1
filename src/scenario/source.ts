import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from 'yaml';
import type { FieldPath } from '../kubernetes/validation.ts';
import { MAX_TEXT_BYTES } from './limits.ts';
import { ScenarioError } from './scenario.ts';

const MAX_ALIASES = 10_000;

/** One YAML document: its value, and where each part of it was written. */
export interface Source {
  readonly value: unknown;
  readonly document: Document;
  /** The line of the deepest part of the path that exists. */
  lineOf(path: FieldPath): number;
}

function offsetOf(document: Document, path: FieldPath): number {
  let node: unknown = document.contents;
  let offset = (isNode(node) ? node.range?.[0] : undefined) ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    const item = isSeq(node) && typeof key === 'number' ? node.items[key] : undefined;
    const marker = pair?.key ?? item;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : item;
  }
  return offset;
}

/** The documents of a text, less the empty ones. */
export function readSources(text: string): Source[] {
  if (text.length > MAX_TEXT_BYTES) throw new ScenarioError('The text is longer than the limit of 8 MB.');
  const lines = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lines.linePos(offset).line);
  const documents = parseAllDocuments(text, {
    lineCounter: lines,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  return documents.flatMap((document) => {
    const [error] = document.errors;
    if (error) throw new ScenarioError(`This is not valid YAML: ${error.message}`, lineAt(error.pos[0]));
    const lineOf = (path: FieldPath): number => lineAt(offsetOf(document, path));
    try {
      const value: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
      // An alias inside its own anchor makes a cycle, which nothing downstream could walk.
      JSON.stringify(value);
      return value === null ? [] : [{ value, document, lineOf }];
    } catch (thrown) {
      const cause = thrown instanceof TypeError ? 'an alias refers to itself' : (thrown as Error).message;
      throw new ScenarioError(`This is not valid YAML: ${cause}`, lineOf([]));
    }
  });
}
