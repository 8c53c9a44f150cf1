import type { Kernel } from '../../kernel/kernel.ts';
import type { Task } from '../../kernel/task.ts';
import type { Micros } from '../../kernel/time.ts';
import type { ContainerConfig, ExecResult } from '../../kubelet/ports.ts';
import type { Disk } from '../disk.ts';
import type { Behavior } from './behavior.ts';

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
  readonly log: (line: string) => void;
  /** Tells the user of something that is not modelled. The same text is shown once. */
  readonly note: (text: string) => void;
}

/** Everything that runs in one container. */
export class Workload {
  private readonly startedAt: Micros;
  private readonly behavior: Behavior;
  private handlingSigterm = false;

  constructor(private readonly setting: WorkloadSetting) {
    this.startedAt = setting.kernel.now;
    this.behavior = setting.behavior ?? {};
  }

  start(): void {
    const { kernel, config, behavior, note } = this.setting;
    if (config.command && !behavior)
      note(`The command of ${config.name} is not run: the container runs until it is stopped.`);
    const { exit, healthyAfter = 0, unhealthyAfter } = this.behavior;
    for (const age of [0, healthyAfter, unhealthyAfter ?? 0])
      kernel.at(kernel.now + age, this.setting.healthChanged);
    if (!exit) return;
    kernel.at(kernel.now + exit.after, () => {
      if (!this.handlingSigterm) this.setting.exit(exit.oom ? 137 : exit.code, exit.oom);
    });
  }

  sigterm(): void {
    const { kernel } = this.setting;
    const { sigterm = { after: 0, code: 0 } } = this.behavior;
    if (sigterm === 'ignore' || this.handlingSigterm) return;
    this.handlingSigterm = true;
    this.setting.healthChanged();
    kernel.at(kernel.now + sigterm.after, () => {
      this.setting.exit(sigterm.code);
    });
  }

  /** Would an HTTP, TCP or gRPC probe pass now? */
  isHealthy(): boolean {
    const { healthyAfter = 0, unhealthyAfter = Infinity, sigterm } = this.behavior;
    const age = this.setting.kernel.now - this.startedAt;
    const isDraining = this.handlingSigterm && typeof sigterm === 'object' && sigterm.unhealthy;
    return age >= healthyAfter && age < unhealthyAfter && !isDraining;
  }

  /** The runtime stops this task if it times out or the container dies. */
  *exec(command: readonly string[], purpose: 'hook' | 'probe'): Task<ExecResult> {
    this.setting.note(
      `The exec ${purpose} "${command.join(' ')}" of ${this.setting.config.name} is not run: it ends at once.`,
    );
    yield 0;
    return { exitCode: purpose === 'hook' || this.isHealthy() ? 0 : 1, output: '' };
  }
}
