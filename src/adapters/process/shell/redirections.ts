import type { Task } from '../../../kernel/task.ts';
import { NO_SUCH_FILE } from '../os/files.ts';
import { notModelled } from '../os/limits.ts';
import { openToRead, openToWrite } from '../os/open.ts';
import { type Descriptors, NOWHERE, type Stream, TextSource } from '../os/streams.ts';
import type { Shell } from './shell.ts';
import type { Redirection } from './syntax.ts';
import { quotedText, textOf } from './words.ts';

/** Returns the stream, or what the shell says instead. */
function* open(shell: Shell, redirection: Redirection): Task<Stream | string> {
  const { process } = shell;
  if (redirection.type === 'HereDoc') {
    const { body, delimiter, operator } = redirection;
    const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
    const text = body.parts ? yield* quotedText(shell, body.parts) : plain;
    return new TextSource(operator === '<<-' ? text.replace(/^\t+/gm, '') : text);
  }
  const { operator, target } = redirection;
  if (!target || operator === '<>') throw notModelled(`the redirection ${operator}`);
  const name = yield* textOf(shell, target);
  if (operator === '<<<') return new TextSource(`${name}\n`);
  if (operator.endsWith('&')) {
    if (name === '-') return NOWHERE;
    if (!/^\d+$/.test(name)) throw notModelled(`the redirection ${operator}${name}`);
    return process.descriptors.get(Number(name)) ?? `${name}: Bad file descriptor`;
  }
  const stream =
    operator === '<' ? openToRead(process, name) : openToWrite(process, name, operator.endsWith('>>'));
  if (typeof stream !== 'string') return stream;
  const [verb, missing] = operator === '<' ? ['open', 'no such file'] : ['create', 'nonexistent directory'];
  return `can't ${verb} ${name}: ${stream === NO_SUCH_FILE ? missing : stream}`;
}

/** Changes the shell's descriptors, and returns whether all went well. */
export function* redirect(shell: Shell, redirections: readonly Redirection[]): Task<boolean> {
  const { process } = shell;
  for (const redirection of redirections) {
    const { descriptor, operator } = redirection;
    if (descriptor?.type === 'FileDescriptorVariable') throw notModelled(`{${descriptor.name}}${operator}`);
    const stream = yield* open(shell, redirection);
    if (typeof stream === 'string') {
      process.complain(stream);
      return false;
    }
    const changed = new Map(process.descriptors).set(
      descriptor?.value ?? (operator.startsWith('<') ? 0 : 1),
      stream,
    );
    process.descriptors = operator.startsWith('&') ? changed.set(2, stream) : changed;
    process.machine.changed.notify();
  }
  return true;
}

export function* redirected(
  shell: Shell,
  redirections: readonly Redirection[],
  work: Task<number>,
): Task<number> {
  if (redirections.length === 0) return yield* work;
  const { process } = shell;
  const before: Descriptors = process.descriptors;
  process.saved.push(before);
  try {
    return (yield* redirect(shell, redirections)) ? yield* work : 1;
  } finally {
    process.saved.pop();
    process.descriptors = before;
  }
}
