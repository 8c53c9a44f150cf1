import { firstOf } from '../../../kernel/signal.ts';
import type { Task } from '../../../kernel/task.ts';
import { echo, printf } from '../applets/format.ts';
import { optionsOf, printLines } from '../applets/options.ts';
import { kill } from '../applets/processes.ts';
import { bracket, test } from '../applets/test.ts';
import { NO_SUCH_FILE } from '../os/files.ts';
import { Failure, notModelled } from '../os/limits.ts';
import type { Program } from '../os/process.ts';
import { signalNamed, statusAfter } from '../os/signals.ts';
import { splitFields } from './fields.ts';
import { Jump, type Shell } from './shell.ts';
import { parseScript } from './syntax.ts';

export type Builtin = (shell: Shell, args: readonly string[]) => Task<number> | number;

const LONG_OPTIONS = new Map(
  Object.entries({
    errexit: 'e',
    nounset: 'u',
    xtrace: 'x',
    noglob: 'f',
    allexport: 'a',
    pipefail: 'pipefail',
  }),
);
const UNMODELLED =
  'alias declare typeset getopts let shopt ulimit type hash jobs fg bg disown pushd popd mapfile';

/** Takes the options of `set` or of the shell itself off the front, and returns the rest, if there is any. */
export function takeOptions(shell: Shell, args: readonly string[], letters: string): string[] | undefined {
  const rest = [...args];
  while (/^[-+]/.test(rest[0] ?? '')) {
    const word = rest.shift() ?? '';
    if (word === '--' || word === '-') return rest;
    for (const letter of word.slice(1)) {
      const option = letter === 'o' ? LONG_OPTIONS.get(rest.shift() ?? '') : letter;
      if (!option || (letter !== 'o' && !letters.includes(letter)))
        throw notModelled(`the shell option ${word}`);
      if (word.startsWith('-')) shell.options.add(option);
      else shell.options.delete(option);
    }
  }
  return rest.length > 0 ? rest : undefined;
}

function numberOf(shell: Shell, word: string | undefined, otherwise: number): number {
  if (word !== undefined && !/^\d{1,10}$/.test(word)) shell.abort(`Illegal number: ${word}`);
  return Number(word ?? otherwise);
}

const declaring =
  (mark: (shell: Shell, name: string) => void): Builtin =>
  (shell, args) => {
    for (const word of optionsOf(shell.process, args, '').operands) {
      const [, name = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
      mark(shell, name);
      if (value !== undefined) shell.set(name, value);
    }
    return 0;
  };

const leavingLoop =
  (kind: 'break' | 'continue'): Builtin =>
  (shell, [count]) => {
    if (shell.loops === 0) return 0;
    throw new Jump(kind, Math.min(numberOf(shell, count, 1), shell.loops));
  };

/** Catches `return`, for a function or a sourced file. */
export function* returning(body: Task<number>): Task<number> {
  try {
    return yield* body;
  } catch (error) {
    if (error instanceof Jump && error.kind === 'return') return error.value;
    throw error;
  }
}

function evaluate(shell: Shell, source: string): Task<number> {
  shell.process.meter.handled(source.length);
  return shell.runner.run(shell, parseScript(source));
}

const source: Builtin = (shell, [name = '']) => {
  const { files } = shell.process.machine;
  const path = shell.process.path(name);
  if (files.mayBeInImage(path)) throw notModelled(`the image's file ${name}`);
  return returning(
    evaluate(shell, files.read(path) ?? shell.abort(`.: can't open '${name}': ${NO_SUCH_FILE}`)),
  );
};

/** Unlike a foreground command, this gives way to a trap at once. */
function* wait(shell: Shell, args: readonly string[]): Task<number> {
  const { flags, operands } = optionsOf(shell.process, args, 'n');
  if (operands.some((word) => word.startsWith('%'))) throw notModelled('a job number');
  const jobs =
    operands.length > 0 ? operands.map((pid) => shell.jobs.get(Number(pid))) : [...shell.jobs.values()];
  for (;;) {
    const running = jobs.flatMap((job) => (job && !job.ended.isSet ? [job.ended] : []));
    const first = flags.has('n') ? jobs.find((job) => job?.ended.isSet) : undefined;
    const [signal] = shell.pending;
    if (signal) return statusAfter(signal);
    if (first) {
      shell.jobs.delete(first.pid);
      return first.status;
    }
    if (running.length === 0) break;
    yield* firstOf([shell.signalled, ...running]);
  }
  if (operands.length > 0 || flags.has('n')) return jobs.at(-1)?.status ?? 127;
  shell.jobs.clear();
  return 0;
}

function* read(shell: Shell, args: readonly string[]): Task<number> {
  const { operands } = optionsOf(shell.process, args, 'r');
  const input = shell.process.descriptors.get(0);
  const line = input?.readLine ? yield* input.readLine() : '';
  const separators = shell.get('IFS') ?? ' \t\n';
  let rest = line.replace(/\n$/, '');
  shell.process.meter.handled(line.length);
  const names = operands.length > 0 ? operands : ['REPLY'];
  for (const [index, name] of names.entries()) {
    if (separators.includes(' ')) rest = rest.trim();
    const [field] = splitFields([{ text: rest, pattern: rest, splits: true }], separators);
    const value = index === names.length - 1 ? rest : (field?.text ?? '');
    shell.set(name, value);
    rest = rest.slice(value.length + 1);
  }
  return Number(!line.endsWith('\n'));
}

const unmodelled =
  (name: string): Builtin =>
  () => {
    throw notModelled(`"${name}"`);
  };

const applet =
  (program: Program): Builtin =>
  (shell, args) =>
    program(shell.process, args);

/** `exec` and `command` are not here: they change how the rest of their line is run. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Object.entries<Builtin>({
    ...Object.fromEntries(UNMODELLED.split(' ').map((name) => [name, unmodelled(name)])),
    ':': () => 0,
    true: () => 0,
    false: () => 1,
    umask: () => 0,
    echo: applet(echo),
    printf: applet(printf),
    kill: applet(kill),
    test: applet(test),
    '[': applet(bracket),
    '.': source,
    source,
    wait,
    read,
    pwd: ({ process }) => printLines(process, [process.cwd]),
    eval: (shell, args) => evaluate(shell, args.join(' ')),
    break: leavingLoop('break'),
    continue: leavingLoop('continue'),
    export: declaring((shell, name) => shell.exported.add(name)),
    readonly: declaring(() => undefined),
    local: declaring((shell, name) => {
      const hidden = shell.locals.at(-1) ?? shell.abort('local: not in a function');
      if (!hidden.has(name)) hidden.set(name, shell.variables.get(name));
    }),
    exit(shell, [status]) {
      throw new Jump('exit', numberOf(shell, status, shell.statusBeforeTrap ?? shell.status) % 256);
    },
    return(shell, [status]) {
      throw new Jump('return', numberOf(shell, status, shell.status) % 256);
    },
    set(shell, args) {
      shell.args = takeOptions(shell, args, 'euxfaE') ?? shell.args;
      return 0;
    },
    shift(shell, [word]) {
      const count = numberOf(shell, word, 1);
      if (count > shell.args.length) return 1;
      shell.args = shell.args.slice(count);
      return 0;
    },
    unset(shell, args) {
      const { flags, operands } = optionsOf(shell.process, args, 'fv');
      for (const name of operands) (flags.has('f') ? shell.functions : shell.variables).delete(name);
      return 0;
    },
    cd(shell, [name = shell.get('HOME') ?? '/']) {
      const { process } = shell;
      const path = process.path(name === '-' ? (shell.get('OLDPWD') ?? '.') : name);
      if (!process.machine.files.canEnter(path))
        throw new Failure(`cd: can't cd to ${name}: ${NO_SUCH_FILE}`, 2);
      shell.set('OLDPWD', process.cwd);
      shell.set('PWD', (process.cwd = path));
      return 0;
    },
    trap(shell, args) {
      const words = args[0] === '--' ? args.slice(1) : args;
      const onlyResets = words.length === 1 || /^\d+$/.test(words[0] ?? '');
      const action = onlyResets || words[0] === '-' ? undefined : words[0];
      let status = 0;
      for (const name of words.slice(onlyResets ? 0 : 1)) {
        const signal = signalNamed(name);
        if (/^(ERR|DEBUG|RETURN)$/.test(name) || signal === 'CHLD') throw notModelled(`a trap on ${name}`);
        if (signal) shell.trap(signal, action);
        else {
          shell.process.complain(`trap: ${name}: invalid signal specification`);
          status = 1;
        }
      }
      return status;
    },
  }),
);
