// Where in a document the cursor stands. Text that is being typed is seldom valid, so this reads no more
// than indents and brackets.

export interface Cursor {
  /** The keys that lead here. Lists leave no mark. */
  readonly path: readonly string[];
  /** After `key:`, where `key` ends the path. */
  readonly isValue: boolean;
  /** The start of the word that is being typed. */
  readonly from: number;
  /** The keys that this mapping has above the cursor. */
  readonly siblings: readonly string[];
}

interface Level {
  /** Left out inside brackets. */
  readonly column?: number;
  readonly bracket?: string;
  key?: string;
  keys: string[];
}

const TOKEN =
  /"(?:[^"\\]|\\.)*"|'[^']*'|(?<!\S)#.*|[{}[\],]|:(?=\s|$)|(?<=["']):|-(?=\s|$)|(?:[^\s{}[\],:]|:(?=\S))+/g;

/** Nothing inside a comment or a block of text. */
export function cursorAt(text: string, offset: number): Cursor | undefined {
  const before = text.slice(0, offset);
  const lineStart = before.lastIndexOf('\n') + 1;
  let from = offset;
  while (from > lineStart && /[\w./-]/.test(before.charAt(from - 1))) from--;
  const lines = before
    .slice(0, from)
    .replace(/(?<=^|[\s{[,:])["']$/, '')
    .split('\n');
  let levels: Level[] = [];
  let textIndent = Infinity;
  let isValue = false;
  const inBrackets = (): boolean => levels.at(-1)?.bracket !== undefined;
  const enter = (column: number, isItem = false): void => {
    while ((levels.at(-1)?.column ?? -1) > column) levels.pop();
    if (!isItem && levels.at(-1)?.column !== column) levels.push({ column, keys: [] });
  };
  for (const [index, line] of lines.entries()) {
    const isLast = index === lines.length - 1;
    const indent = line.search(/\S|$/);
    if (indent > textIndent || (!isLast && indent === line.length)) {
      if (isLast) return undefined;
      continue;
    }
    textIndent = Infinity;
    if (line.startsWith('---')) levels = [];
    isValue = false;
    let word: RegExpExecArray | undefined;
    for (const token of line.matchAll(TOKEN)) {
      const [mark] = token;
      if (mark.startsWith('#')) {
        if (isLast) return undefined;
      } else if (mark === ':' && word && !isValue) {
        if (!inBrackets()) enter(word.index);
        const key = word[0].replace(/^["']|["']$/g, '');
        const level = levels.at(-1);
        if (level) level.key = key;
        level?.keys.push(key);
        isValue = true;
      } else if (mark === '{' || mark === '[') {
        if (isValue && word && word.index > line.lastIndexOf(':', token.index) && !/^[&!]/.test(word[0]))
          break;
        levels.push({ bracket: mark, keys: [] });
        isValue = false;
      } else if (mark === '}' || mark === ']') {
        if (inBrackets()) levels.pop();
      } else if (mark === ',') isValue &&= !inBrackets();
      else if (mark === '-' && !isValue && !inBrackets()) enter(token.index, true);
      else if (/^[|>][-+\d]*$/.test(mark))
        textIndent =
          levels.at(-1)?.column === undefined || !isValue ? indent : (levels.at(-1)?.column ?? indent);
      else word = token;
    }
    if (isLast && !isValue && !inBrackets()) enter(line.length);
  }
  const keys = (isValue ? levels : levels.slice(0, -1)).flatMap(({ key }) => key ?? []);
  if (!isValue && levels.at(-1)?.bracket === '[') return undefined;
  return { path: keys, isValue, from, siblings: isValue ? [] : (levels.at(-1)?.keys ?? []) };
}
