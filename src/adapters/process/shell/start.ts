// The shell as a program: its options, and where its script comes from.
import type { Task } from '../../../kernel/task.ts';
import { NO_SUCH_FILE } from '../os/files.ts';
import { Failure } from '../os/limits.ts';
import { type Process, type Program, statusOf } from '../os/process.ts';
import { readAll } from '../os/streams.ts';
import type { FindProgram } from '../programs.ts';
import { takeOptions } from './builtins.ts';
import { capture, runStatements, runToEnd } from './interpreter.ts';
import { type Dialect, Shell } from './shell.ts';
import { parseScript } from './syntax.ts';

function* runScript(shell: Shell, source: string, mayBecomeLastCommand = false): Task<number> {
  shell.process.meter.handled(source.length);
  return yield* runToEnd(shell, runStatements(shell, parseScript(source), mayBecomeLastCommand));
}

export const shellProgram =
  (dialect: Dialect, find: FindProgram): Program =>
  (process, args) =>
    runShell(process, args, dialect, find);

function* runShell(
  process: Process,
  args: readonly string[],
  dialect: Dialect,
  find: FindProgram,
): Task<number> {
  const { files } = process.machine;
  const shell = new Shell(process, dialect, { find, run: runStatements, capture });
  const [first, ...rest] = takeOptions(shell, args, 'ceuxfalE') ?? [];
  shell.scriptName = process.argv[0] ?? 'sh';
  if (shell.options.delete('c')) {
    if (first === undefined) throw new Failure('-c requires an argument', 2);
    shell.scriptName = rest[0] ?? shell.scriptName;
    shell.args = rest.slice(1);
    // The one signal that `sh -c` catches by itself, and so the one that ends it as PID 1.
    if (!process.ignored.has('INT')) shell.catch('INT');
    // ash reads line by line: after a final newline it does not yet know that the script is over.
    return yield* runScript(shell, first, dialect === 'bash' || !/\n[ \t]*$/.test(first));
  }
  if (first === undefined) return yield* runScript(shell, yield* readAll(process.descriptors.get(0)));
  const path = process.path(first);
  const source = files.read(path);
  if (files.mayBeInImage(path)) {
    process.argv = [first, ...rest];
    return yield* statusOf(process.session.standIn('unknown')(process, rest));
  }
  if (source === undefined) throw new Failure(`can't open '${first}': ${NO_SUCH_FILE}`, 2);
  shell.scriptName = first;
  shell.args = rest;
  return yield* runScript(shell, source);
}
