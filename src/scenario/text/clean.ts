// Undoes what terminals, editors and web pages do to a text. Every line keeps its number, and what is not
// YAML becomes a comment, so that nothing is lost when the text is written out again.

const FENCE = /^( *)(`{3,}|~{3,}) *([\w-]*)[^`]*$/;
const YAML_FENCE = /^(ya?ml|json|k8s|kubernetes|helm)$/i;
const OPENS_BLOCK_TEXT = /[:-] +[|>][-+\d]* *(#.*)?$/;
/** `$ `, `me@host:~$ `, `[me@host dir]# `, `PS C:\> `, `➜  dir `, or a bare command. */
const PROMPT =
  /^(?:(?:\([^)]*\) )?(?:[\w.-]+@[\w.-]+[^$#%>]*|\[[\w.-]+@[^\]]*\] ?|(?:PS )?[A-Z]:\\[^>]*|PS [^>]*|[~/][^\s$]* ?|[\w-]+-[\d.]+)?[$#%>](?: |$)|[❯➜λ›»]|(?:kubectl|helm|kustomize|oc|k|cat) [^:])/;
const HEREDOC = /<<-? *['"]?(\w+)/;

const indentOf = (line: string): number => line.search(/\S|$/);
const isContent = (line: string): boolean => /^\s*[^\s#]/.test(line);
const asComment = (line: string): string => (isContent(line) ? `# ${line.trim()}` : line.trim());

function dedent(lines: readonly string[]): string[] {
  const content = lines.filter(isContent);
  // A selection often begins at the first character, and so leaves out the first line's indent.
  const isFirstCut = /^(apiVersion|kind|version): +[^\s#]/.test(content[0] ?? '');
  const indent = content
    .slice(isFirstCut ? 1 : 0)
    .reduce((least, line) => Math.min(least, indentOf(line)), Infinity);
  const isUniform =
    !isFirstCut ||
    content.some((line) => /^\s+(kind|steps|apiVersion):/.test(line) && indentOf(line) === indent);
  return isUniform && indent < Infinity
    ? lines.map((line) => line.slice(Math.min(indent, indentOf(line))))
    : [...lines];
}

/** A prompt between two outputs also parts them. */
function withoutPrompts(lines: readonly string[]): string[] {
  const margin = indentOf(lines.find(isContent) ?? '');
  let hasBegun = false;
  let isContinued = false;
  let terminator: string | undefined;
  return lines.map((line) => {
    const text = line.trim();
    const isShell =
      isContinued ||
      text === terminator ||
      (indentOf(line) <= margin && isContent(line) && PROMPT.test(text));
    if (!isShell) {
      hasBegun ||= isContent(line);
      return line;
    }
    isContinued = text.endsWith('\\');
    terminator = HEREDOC.exec(text)?.[1] ?? terminator;
    return hasBegun ? `--- # ${text}` : `# ${text}`;
  });
}

function plain(lines: readonly string[]): string[] {
  const shown = withoutPrompts(lines);
  const isMarker = (index: number): boolean => shown[index] !== lines[index];
  return dedent(shown.map((line, index) => (isMarker(index) ? '' : line))).map((line, index) =>
    isMarker(index) ? (shown[index] ?? '') : line,
  );
}

/** Each fenced block of YAML is a document. A fence inside a YAML text block is that text's own. */
function unfenced(lines: readonly string[]): string[] | undefined {
  const first = lines.findIndex((line) => FENCE.test(line));
  if (first < 0) return undefined;
  const before = lines.slice(0, first);
  if (indentOf(lines[first] ?? '') > 0 && before.some((line) => OPENS_BLOCK_TEXT.test(line)))
    return undefined;
  // Only the closing fence was copied.
  if (
    before.some((line) => /^\s*"?(kind|version)"?:/.test(line)) &&
    !lines.slice(first + 1).some((line) => FENCE.test(line))
  )
    return [...plain(before), ...lines.slice(first).map(asComment)];
  const parts: string[][] = [];
  let hasBegun = false;
  for (let index = 0; index < lines.length;) {
    const line = lines[index++] ?? '';
    const [, indent = '', mark, language = ''] = FENCE.exec(line) ?? [];
    if (mark === undefined) {
      parts.push([asComment(line)]);
      continue;
    }
    const start = index;
    const closes = (text: string): boolean => indentOf(text) <= indent.length && text.trim().startsWith(mark);
    while (index < lines.length && !closes(lines[index] ?? '')) index++;
    const body = lines.slice(start, index);
    const isYaml = YAML_FENCE.test(language) || body.some((text) => /\b(kind|version)"?:/.test(text));
    parts.push([isYaml && hasBegun ? '---' : ''], isYaml ? plain(body) : body.map(asComment));
    hasBegun ||= isYaml;
    if (index++ < lines.length) parts.push(['']);
  }
  return parts.flat();
}

export function cleanText(text: string): string {
  const lines = text
    // eslint-disable-next-line no-control-regex -- the colors of a terminal
    .replace(/[\uFEFF\u200B]|\u001B\[[\d;]*m/g, '')
    .replace(/[\u00A0\u2007\u202F]/g, ' ')
    .split(/\r\n?|\n/);
  return (unfenced(lines) ?? plain(lines)).join('\n');
}
