// Programs that become another program.
import { Failure } from '../os/limits.ts';
import type { Process, Program } from '../os/process.ts';
import { signalNamed } from '../os/signals.ts';
import type { FindProgram } from '../programs.ts';
import { optionsOf, printLines } from './options.ts';
import { durationOf } from './processes.ts';

export function wrappers(find: FindProgram): Record<string, Program> {
  const become = (process: Process, argv: readonly string[]): never => {
    const found = find(process, argv);
    if (typeof found === 'object') return process.replace(found);
    const [why, status] =
      found === 'missing' ? ['No such file or directory', 127] : ['Permission denied', 126];
    throw new Failure(`can't execute '${argv[0] ?? ''}': ${why}`, status);
  };
  const printEnvironment = (process: Process): number =>
    printLines(
      process,
      Array.from(process.env, ([name, value]) => `${name}=${value}`),
    );

  return {
    busybox: become,
    env(process, args) {
      const { flags, operands } = optionsOf(process, args, '+i');
      const env = new Map(flags.has('i') ? [] : process.env);
      process.env = env;
      for (const [index, word] of operands.entries()) {
        const equals = word.indexOf('=');
        if (equals < 0) become(process, operands.slice(index));
        env.set(word.slice(0, equals), word.slice(equals + 1));
      }
      return printEnvironment(process);
    },
    printenv(process, names) {
      if (names.length === 0) return printEnvironment(process);
      const values = names.flatMap((name) => process.env.get(name) ?? []);
      printLines(process, values);
      return Number(values.length < names.length);
    },
    nohup(process, args) {
      process.ignored.add('HUP');
      return become(process, args);
    },
    /** busybox's: the program keeps the PID, and a watcher signals it. */
    timeout(process, args) {
      const { kernel } = process.machine;
      const { flags, operands } = optionsOf(process, args, '+s:');
      const signal = signalNamed(flags.get('s') ?? 'TERM');
      if (!signal) throw new Failure('unknown signal');
      kernel.at(kernel.now + durationOf(operands[0] ?? ''), () => process.signal(signal));
      return become(process, operands.slice(1));
    },
  };
}
