import type { SigtermTaken } from '../../journal/entries.ts';
import type { Kernel } from '../../kernel/kernel.ts';
import type { Task } from '../../kernel/task.ts';
import { CallError, type ContainerConfig, type ExecResult } from '../../kubelet/ports.ts';
import type { Disk } from '../disk.ts';
import { App } from './app.ts';
import type { Behavior } from './behavior.ts';
import { isBareImage } from './image.ts';
import { absolutePath, type BulkListener, ContainerFiles } from './os/files.ts';
import { CannotFollow, LIMITS, notModelled } from './os/limits.ts';
import { Machine, type Session } from './os/machine.ts';
import { Meter } from './os/meter.ts';
import { type Invocation, Process, type Program } from './os/process.ts';
import { Log, NOWHERE, type Stream, TextSource } from './os/streams.ts';
import { DEFAULT_PATH, findProgram } from './programs.ts';

/** How many commands may run without a sleep before the process counts as busy. */
const STEPS = { command: 50_000, hook: 20_000, probe: 2000 };
const NOTES_PER_CONTAINER = 20;
/** The entrypoint of nearly every image runs such `args` as they are. */
const RUN_BY_ENTRYPOINT = /^((\/usr)?\/bin\/)?(sh|ash|bash|dash|sleep|tail)$/;
const START_FAILED =
  'failed to create containerd task: failed to create shim task: OCI runtime create failed: runc create failed';
const EXEC_FAILED = 'failed to exec in container: failed to start exec: OCI runtime exec failed: exec failed';

export interface WorkloadSetting {
  /** The container's own group of tasks. The runtime drops it when the container dies. */
  readonly kernel: Kernel;
  readonly config: ContainerConfig;
  readonly hostname: string;
  readonly disk: Disk;
  /** Only if the scenario wrote one for this container. */
  readonly behavior?: Behavior;
  /** PID 1 has ended. */
  readonly exit: (code: number, outOfMemory?: boolean) => void;
  /** The answer of `isHealthy` may have changed. */
  readonly healthChanged: () => void;
  readonly diskFilled?: BulkListener;
  readonly log: (line: string) => void;
  /** Tells the user of something that is not modelled. The same text is shown once. */
  readonly note: (text: string) => void;
}

/** Everything that runs in one container. */
export class Workload {
  private readonly machine: Machine;
  private readonly session: Session;
  private readonly log: Log;
  private readonly env: ReadonlyMap<string, string>;
  private readonly cwd: string;
  private readonly main: Invocation;
  private readonly apps = new Set<App>();
  private readonly notes = new Set<string>();
  private gotSigterm = false;
  private behavior: Behavior | undefined;

  /** Throws a CallError if the command cannot be run. */
  constructor(private readonly setting: WorkloadSetting) {
    const { kernel, config, disk, hostname } = setting;
    const { name } = config;
    this.behavior = setting.behavior;
    const files = new ContainerFiles(
      disk,
      config.mounts,
      isBareImage(config.image),
      () => this.note(`A file of ${name} has reached ${LIMITS.text} characters, and grows no further.`),
      setting.diskFilled,
    );
    this.cwd = absolutePath('/', config.workingDir?.slice(0, LIMITS.path / 2) ?? '');
    this.env = new Map(
      Object.entries({ PATH: DEFAULT_PATH, HOME: '/root', HOSTNAME: hostname, ...config.env }),
    );
    this.machine = new Machine(kernel, files, hostname, this.note);
    this.log = new Log(setting.log, () =>
      this.note(`The log of ${name} is cut to ${LIMITS.logLines} lines of ${LIMITS.logLine} characters.`),
    );
    this.session = { title: `the command of ${name}`, standIn: this.standIn, fallBack: this.fallBack };
    const argv = this.commandLine();
    this.main = argv ? this.find(this.session, argv, START_FAILED) : { program: this.runApp, argv: [] };
  }

  start(): void {
    const { kernel, hostname, healthChanged } = this.setting;
    const { files } = this.machine;
    // Inside the process, where a volume that is too full leads to the fallback.
    const program: Program = (process, args) => {
      files.makeDirectory(this.cwd, true);
      files.provide('/etc/hostname', `${hostname}\n`);
      files.provide('/etc/hosts', '127.0.0.1\tlocalhost\n');
      files.provide('/etc/resolv.conf', 'nameserver 10.96.0.10\n');
      return this.main.program(process, args);
    };
    this.startPid1({ program, argv: this.main.argv });
    kernel.at(kernel.now, healthChanged);
  }

  sigterm(): SigtermTaken {
    this.gotSigterm = true;
    return this.machine.processes.get(1)?.signal('TERM') ?? 'noHandler';
  }

  /** A script that has started no app gives way to one. */
  adopt(behavior: Behavior): void {
    this.behavior = behavior;
    for (const app of this.apps) app.adopt(behavior);
    if (this.apps.size > 0) return;
    this.machine.discard(this.session);
    this.startPid1({ program: this.runApp, argv: [] });
  }

  /** Would an HTTP, TCP or gRPC probe pass now? Only the app listens: a shell or `sleep` does not. */
  isHealthy(): boolean {
    return [...this.apps].some((app) => app.isHealthy);
  }

  /** The runtime stops this task if it times out or the container dies. */
  *exec(command: readonly string[], purpose: 'hook' | 'probe'): Task<ExecResult> {
    const { machine } = this;
    const title = `an exec ${purpose} of ${this.setting.config.name}`;
    const instead = purpose === 'hook' ? 'succeeds at once' : "follows the behavior's health";
    const assumedStatus = (): number =>
      purpose === 'hook' || this.apps.size === 0 || this.isHealthy() ? 0 : 1;
    let exitCode: number | undefined;
    let output = '';
    const session: Session = {
      title,
      standIn: () => (process) => {
        if (process.descriptors.get(1)?.isPipe) throw notModelled(`the output of "${process.name}"`);
        this.note(`"${process.name}" is not modelled: in ${title} it ${instead}.`);
        return assumedStatus();
      },
      fallBack: (reason) => {
        this.note(`Podscope cannot follow ${title}: ${reason}. It ${instead}.`);
        exitCode ??= assumedStatus();
        machine.discard(session);
      },
    };
    const invocation = this.find(session, command, EXEC_FAILED);
    const capture: Stream = {
      write(text): void {
        output += text.slice(0, LIMITS.execOutput - output.length);
      },
    };
    this.spawn(session, invocation, STEPS[purpose], NOWHERE, capture).onExit((status) => {
      exitCode = status;
    });
    try {
      // The runtime reads the output to its end, so a background child that keeps it open holds up the call.
      while (exitCode === undefined || machine.isOpen(capture)) yield* machine.changed.wait();
      return { exitCode, output };
    } finally {
      if (exitCode === undefined || machine.isOpen(capture)) machine.discard(session);
    }
  }

  /** Nothing, if the container is just the app. */
  private commandLine(): readonly string[] | undefined {
    const { command = [], args = [], name } = this.setting.config;
    const { isBareImage } = this.machine.files;
    if (this.setting.behavior) return undefined;
    if (command.length > 0) return [...command, ...args];
    if (args[0] !== undefined) return isBareImage || RUN_BY_ENTRYPOINT.test(args[0]) ? args : undefined;
    if (isBareImage)
      this.note(
        `${name} has no command, so it runs until it is stopped. The real image's shell would exit at once.`,
      );
    return undefined;
  }

  private find(session: Session, argv: readonly string[], failure: string): Invocation {
    const [word = ''] = argv;
    let found;
    try {
      found = findProgram({ machine: this.machine, session, cwd: this.cwd, env: this.env }, argv);
    } catch (error) {
      if (!(error instanceof CannotFollow)) throw error;
      // A whole script in place of a program's name: too long to be a path.
    }
    if (typeof found === 'object') return found;
    const missing = word.includes('/')
      ? `stat ${word}: no such file or directory`
      : 'executable file not found in $PATH';
    const why = found === 'denied' ? 'permission denied' : missing;
    throw new CallError(`${failure}: unable to start container process: exec: "${word}": ${why}: unknown`);
  }

  private spawn(session: Session, what: Invocation, steps: number, input: Stream, output: Stream): Process {
    const meter = new Meter(this.setting.kernel, steps, () =>
      this.note(
        `A loop in ${session.title} hardly sleeps. It is a busy process, and runs slower than a real one.`,
      ),
    );
    const descriptors = new Map([input, output, output].entries());
    return new Process(this.machine, session, { env: this.env, cwd: this.cwd, descriptors, meter }).start(
      what,
    );
  }

  private startPid1(invocation: Invocation): void {
    const input = new TextSource('', () =>
      this.note(`Standard input is empty for ${this.session.title}: "stdin: true" is not modelled.`),
    );
    this.spawn(this.session, invocation, STEPS.command, input, this.log).onExit((status) => {
      this.log.flush();
      this.setting.exit(status);
    });
  }

  private readonly standIn: Session['standIn'] = (kind) => (process, args) => {
    if (kind === 'unmodelled') throw notModelled(`"${process.name}"`);
    if (process.pid !== 1)
      this.note(
        `In ${this.session.title}, "${process.name}" is taken to be the app: it runs until it is stopped.`,
      );
    return this.runApp(process, args);
  };

  private readonly fallBack = (reason: string): void => {
    const { kernel, config, note } = this.setting;
    note(
      `Podscope cannot follow ${this.session.title}: ${reason}. ` +
        `It runs until it is stopped, unless you write a behavior for ${config.name}.`,
    );
    this.machine.discard(this.session);
    this.startPid1({ program: this.runApp, argv: [] });
    // The script was lost on its way out, as in a trap.
    if (this.gotSigterm) kernel.at(kernel.now, () => this.sigterm());
  };

  private readonly runApp: Program = (process) => this.actOut(process);

  private *actOut(process: Process): Task<number> {
    const { kernel, healthChanged, exit } = this.setting;
    const app = new App(process, this.behavior ?? {}, { healthChanged, outOfMemory: () => exit(137, true) });
    this.apps.add(app);
    try {
      return yield* app.run();
    } finally {
      this.apps.delete(app);
      kernel.at(kernel.now, healthChanged);
    }
  }

  /** Notes quote names from the script, which could make up new ones without end. */
  private readonly note = (text: string): void => {
    const { note, config } = this.setting;
    if (this.notes.size < NOTES_PER_CONTAINER) this.notes.add(text);
    note(this.notes.has(text) ? text : `Further notes on the commands of ${config.name} are left out.`);
  };
}
