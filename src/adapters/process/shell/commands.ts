// Runs a simple command: a function, a builtin or a program.
import type { Task } from '../../../kernel/task.ts';
import { printLines } from '../applets/options.ts';
import { Failure, notModelled } from '../os/limits.ts';
import { statusOf } from '../os/process.ts';
import { BUILTINS, returning } from './builtins.ts';
import { redirect, redirected } from './redirections.ts';
import { Jump, type Shell } from './shell.ts';
import type { Command, CompoundList, PipelineNode } from './syntax.ts';
import { assignedValue, fieldsOf } from './words.ts';

type RunBody = (shell: Shell, body: PipelineNode | CompoundList) => Task<number>;
type Hidden = Map<string, string | undefined>;

const DEATHS = new Map(Object.entries({ TERM: 'Terminated', KILL: 'Killed', HUP: 'Hangup' }));

function restore(shell: Shell, hidden: Hidden): void {
  for (const [name, value] of hidden) {
    if (value === undefined) shell.variables.delete(name);
    else shell.variables.set(name, value);
  }
}

function* callFunction(shell: Shell, body: Task<number>, args: readonly string[]): Task<number> {
  const outer = { args: shell.args, loops: shell.loops };
  const hidden: Hidden = new Map();
  Object.assign(shell, { args, loops: 0 });
  shell.locals.push(hidden);
  try {
    return yield* returning(body);
  } finally {
    shell.locals.pop();
    restore(shell, hidden);
    Object.assign(shell, outer);
  }
}

function* runProgram(shell: Shell, argv: readonly string[], replacesShell: boolean): Task<number> {
  const { process } = shell;
  const { machine, session, cwd } = process;
  const env = shell.environment();
  const found = shell.runner.find({ machine, session, cwd, env }, argv);
  if (found === 'missing') throw new Failure(`${argv[0] ?? ''}: not found`, 127);
  if (found === 'denied') throw new Failure(`${argv[0] ?? ''}: Permission denied`, 126);
  if (replacesShell) {
    process.env = env;
    process.replace(found);
  }
  const child = process.fork({ env }).start(found);
  yield* shell.inForeground(child.ended.wait());
  const death = DEATHS.get(child.killedBy ?? '');
  if (death) process.print(`${death}\n`, 2);
  return child.status;
}

/** `command -v`. */
function locate(shell: Shell, name: string): number {
  const { process } = shell;
  if (BUILTINS.has(name) || shell.functions.has(name)) return printLines(process, [name]);
  const found = shell.runner.find(process, [name]);
  return typeof found === 'string' ? 127 : printLines(process, [name.includes('/') ? name : `/bin/${name}`]);
}

function* dispatch(shell: Shell, argv: readonly string[], isLast: boolean, runBody: RunBody): Task<number> {
  const isPlain = argv[0] === 'command';
  const [name, ...args] = argv.slice(isPlain ? 1 : 0);
  if (name === undefined) return shell.substituted;
  if (isPlain && name === '-v') return locate(shell, args[0] ?? '');
  if ((isPlain && name.startsWith('-')) || (name === 'exec' && args[0]?.startsWith('-')))
    throw notModelled(`"${argv.join(' ')}"`);
  const body = isPlain ? undefined : shell.functions.get(name);
  if (body) return yield* callFunction(shell, runBody(shell, body), args);
  const builtin = BUILTINS.get(name);
  try {
    if (builtin) return yield* statusOf(builtin(shell, args));
    if (name === 'exec') return yield* runProgram(shell, args, true);
    // With nothing left to do and no trap to keep, the shell becomes the program.
    return yield* runProgram(shell, [name, ...args], isLast && shell.traps.size === 0);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    shell.process.complain(error.message);
    if (name === 'exec') throw new Jump('exit', error.status);
    return error.status;
  }
}

export function* runCommand(shell: Shell, command: Command, isLast: boolean, runBody: RunBody): Task<number> {
  shell.substituted = 0;
  const argv = yield* fieldsOf(shell, command.name ? [command.name, ...command.args] : []);
  // Assignments before a command are exported, and last only as long as it does.
  const hidden: Hidden = new Map();
  const exported = shell.exported;
  for (const assignment of command.prefix) {
    if (assignment.type !== 'Assignment') continue;
    const { name } = assignment;
    if (argv.length > 0 && !hidden.has(name)) hidden.set(name, shell.variables.get(name));
    shell.set(name, yield* assignedValue(shell, assignment));
  }
  const lent = [...hidden.keys()].filter((name) => !exported.has(name));
  for (const name of lent) exported.add(name);
  if (shell.options.has('x') && argv.length > 0) shell.process.print(`+ ${argv.join(' ')}\n`, 2);
  try {
    if (argv.length > 1 || argv[0] !== 'exec')
      return yield* redirected(shell, command.redirects, dispatch(shell, argv, isLast, runBody));
    if (yield* redirect(shell, command.redirects)) return 0;
    throw new Jump('exit', 1);
  } finally {
    restore(shell, hidden);
    for (const name of lent) exported.delete(name);
  }
}
