import type { SigtermTaken } from '../../../journal/entries.ts';
import { Signal } from '../../../kernel/signal.ts';
import type { Task } from '../../../kernel/task.ts';
import { toSeconds } from '../../../kernel/time.ts';
import { bounded, CannotFollow, LIMITS } from '../os/limits.ts';
import type { Process } from '../os/process.ts';
import type { FindProgram } from '../programs.ts';
import type { CompoundList, PipelineNode, Statement } from './syntax.ts';

export type Dialect = 'ash' | 'bash';

/** `exit`, `return`, `break` or `continue` on its way to where it takes effect. */
export class Jump extends Error {
  constructor(
    readonly kind: 'exit' | 'return' | 'break' | 'continue',
    /** A status, or a number of loops. */
    public value: number,
  ) {
    super();
  }
}

/** How words and builtins get back to the interpreter, which imports them. */
export interface Runner {
  readonly find: FindProgram;
  readonly run: (shell: Shell, statements: readonly Statement[]) => Task<number>;
  readonly capture: (shell: Shell, statements: readonly Statement[]) => Task<string>;
}

/** The state of one shell or subshell. */
export class Shell {
  variables: Map<string, string>;
  exported: Set<string>;
  functions = new Map<string, PipelineNode | CompoundList>();
  /** By their letters, and `pipefail`. */
  options = new Set<string>();
  scriptName = 'sh';
  args: readonly string[] = [];
  status = 0;
  /** `$$`, which a subshell keeps. */
  pid: number;
  lastJob: number | undefined;
  /** The status of the last `$(...)` in the command at hand. */
  substituted = 0;
  /** Inside a condition, `set -e` does not apply. */
  conditions = 0;
  depth = 0;
  loops = 0;
  /** What a bare `exit` in a trap exits with. */
  statusBeforeTrap: number | undefined;
  /** For each function in progress, what its local variables hide. */
  locals: Map<string, string | undefined>[] = [];
  readonly jobs = new Map<number, Process>();
  readonly traps = new Map<string, string>();
  readonly pending = new Set<string>();
  readonly signalled = new Signal();
  private hasForeground = false;
  private readonly startedAt: number;

  constructor(
    readonly process: Process,
    readonly dialect: Dialect,
    readonly runner: Runner,
  ) {
    this.variables = new Map([['IFS', ' \t\n'], ...process.env, ['PWD', process.cwd]]);
    this.exported = new Set(process.env.keys());
    this.pid = process.pid;
    this.startedAt = process.machine.kernel.now;
  }

  /** Traps and jobs are not inherited. */
  subshell(process: Process): Shell {
    const { scriptName, args, status, pid, lastJob, conditions, depth } = this;
    const child = new Shell(process, this.dialect, this.runner);
    process.meter.handled(this.variables.size);
    return Object.assign(child, {
      ...{ scriptName, args, status, pid, lastJob, conditions, depth },
      variables: new Map(this.variables),
      exported: new Set(this.exported),
      functions: new Map(this.functions),
      options: new Set(this.options),
      locals: this.locals.map(() => new Map()),
    });
  }

  get(name: string): string | undefined {
    if (/^\d+$/.test(name)) return Number(name) === 0 ? this.scriptName : this.args[Number(name) - 1];
    if (name === '@' || name === '*') return this.args.join(' ');
    return this.variables.get(name) ?? this.special(name)?.toString();
  }

  set(name: string, value: string | undefined): void {
    if (this.variables.size > LIMITS.variables) throw new CannotFollow('it sets too many variables');
    if (value === undefined) this.variables.delete(name);
    else this.variables.set(name, bounded(value));
    if (this.options.has('a')) this.exported.add(name);
  }

  environment(): Map<string, string> {
    return new Map([...this.variables].filter(([name]) => this.exported.has(name)));
  }

  /** An error that ends a shell which is not interactive. */
  abort(message: string, status = 2): never {
    this.process.complain(message);
    throw new Jump('exit', status);
  }

  /** '' ignores the signal, and nothing restores the default. */
  trap(signal: string, action: string | undefined): void {
    const { handlers, ignored } = this.process;
    for (const collection of [this.traps, handlers, ignored]) collection.delete(signal);
    if (action === '') ignored.add(signal);
    if (!action) return;
    this.traps.set(signal, action);
    this.catch(signal);
  }

  catch(signal: string): void {
    this.process.handlers.set(signal, (): SigtermTaken => {
      this.pending.add(signal);
      this.process.meter.signalled();
      this.signalled.notify();
      return this.hasForeground ? 'deferred' : 'handled';
    });
  }

  /** No signal interrupts this, which is why a trap can be late. */
  *inForeground<Result>(waiting: Task<Result>): Task<Result> {
    this.hasForeground = true;
    const result = yield* waiting;
    this.hasForeground = false;
    return result;
  }

  private special(name: string): number | string | undefined {
    const { kernel, hostname } = this.process.machine;
    if (name === 'RANDOM') return Math.floor(kernel.random.fraction(`$RANDOM ${hostname}`) * 32768);
    if (name === 'SECONDS' && this.dialect === 'bash')
      return Math.floor(toSeconds(kernel.now - this.startedAt));
    if (name === '?') return this.status;
    if (name === '$') return this.pid;
    if (name === '!') return this.lastJob;
    if (name === '-') return [...this.options].filter((option) => option.length === 1).join('');
    return name === '#' ? this.args.length : undefined;
  }
}
