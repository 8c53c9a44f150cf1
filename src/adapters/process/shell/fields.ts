// The last steps of expansion: field splitting and path names.
import { bounded } from '../os/limits.ts';
import { escapePattern, hasWildcard, matches } from '../os/patterns.ts';
import type { Process } from '../os/process.ts';

export interface Piece {
  readonly text: string;
  /** The same, with whatever was quoted escaped. */
  readonly pattern: string;
  /** The result of an expansion outside quotes. */
  readonly splits?: boolean;
  /** One of the words of `$@`, after the first. */
  readonly startsField?: boolean;
}

export const quoted = (text: string): Piece => ({ text, pattern: escapePattern(text) });

export const joined = (pieces: readonly Piece[], form: 'text' | 'pattern'): string =>
  pieces.reduce((all, piece) => bounded(all + (piece.startsField ? ' ' : '') + piece[form]), '');

export function splitFields(pieces: readonly Piece[], separators: string): Piece[] {
  const fields: Piece[] = [];
  let open: Piece | undefined;
  let closedByBlank = false;
  const add = (text: string, pattern: string): void => {
    open = { text: (open?.text ?? '') + text, pattern: (open?.pattern ?? '') + pattern };
  };
  const close = (): void => {
    if (open) fields.push(open);
    open = undefined;
  };
  for (const piece of pieces) {
    if (piece.startsField) close();
    if (!piece.splits) add(piece.text, piece.pattern);
    for (const character of piece.splits ? piece.text : '') {
      if (!separators.includes(character)) add(character, character);
      else {
        const isBlank = /\s/.test(character);
        // Two separators in a row enclose an empty field, unless one is a blank.
        if (!isBlank && !closedByBlank) add('', '');
        closedByBlank = isBlank && (open !== undefined || closedByBlank);
        close();
      }
    }
  }
  close();
  return fields;
}

/** A pattern that matches no file stays as it is. */
export function pathNames(process: Process, { text, pattern }: Piece): string[] {
  if (!hasWildcard(pattern)) return [text];
  const { files } = process.machine;
  let found = [''];
  for (const [index, part] of pattern.split('/').entries()) {
    found = found.flatMap((before) => {
      const folder = index === 0 ? '' : `${before}/`;
      if (!hasWildcard(part)) return [folder + part.replace(/\\(.)/gs, '$1')];
      const names = files.list(process.path(folder));
      process.meter.handled(100 * (1 + names.length));
      return names
        .filter((name) => (part.startsWith('.') || !name.startsWith('.')) && matches(part, name))
        .map((name) => folder + name);
    });
    bounded(found.join(''));
  }
  const existing = found.filter((name) => files.kindOf(process.path(name)));
  return existing.length > 0 ? existing : [text];
}
