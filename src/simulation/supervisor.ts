import type { Kernel } from '../kernel/kernel.ts';
import { type Micros, MILLISECOND, SECOND } from '../kernel/time.ts';
import { lostWithKubelet } from '../journal/lost.ts';
import { startKubelet } from '../kubelet/kubelet.ts';
import { CallError } from '../kubelet/ports.ts';
import { FULL_PASS_PERIOD } from '../kubelet/status/status-manager.ts';
import type { World } from './world.ts';

/** From the recordings: from the start of the process to that of its loops, and from there to the first listing. */
const PROCESS_START = [350 * MILLISECOND, 550 * MILLISECOND] as const;
const WARM_UP = [200 * MILLISECOND, 500 * MILLISECOND] as const;
/** About how long a node controller waits for a heartbeat. */
const NODE_MONITOR_GRACE = 40 * SECOND;

/** Starts and kills the kubelet's process. A step that cannot apply throws a CallError. */
export class Supervisor {
  private process: Kernel | undefined;
  /** The start that is under way, if one is. */
  private comeback: Kernel | undefined;

  constructor(private readonly world: World) {}

  /** Its loops begin at once. */
  launch(warmUp?: Micros): void {
    const { kernel, journal, ports, release, link } = this.world;
    this.comeback = undefined;
    this.process = kernel.newGroup();
    link.resetClient();
    startKubelet({ ...ports, ...release, kernel: this.process, journal }, warmUp);
  }

  startKubelet(): void {
    if (this.process) throw new CallError('the kubelet is running');
    this.restartKubelet(0);
  }

  stopKubelet(): void {
    if (!this.process && !this.comeback) throw new CallError('the kubelet is not running');
    this.kill();
  }

  restartKubelet(downFor: Micros): void {
    const { kernel } = this.world;
    const backAt = kernel.now + downFor + kernel.random.between('kubelet start', ...PROCESS_START);
    this.kill(backAt);
    this.comeback = kernel.newGroup();
    this.comeback.at(backAt, () => this.launch(kernel.random.between('kubelet warm-up', ...WARM_UP)));
  }

  private kill(backAt?: Micros): void {
    const { kernel, journal, host, noteOnce } = this.world;
    const cause = journal.write({
      kind: 'kubelet',
      running: false,
      statusPassPeriod: FULL_PASS_PERIOD,
      backAt,
    });
    this.comeback?.drop();
    this.process?.drop();
    this.process = this.comeback = undefined;
    kernel.cause = cause;
    for (const ending of lostWithKubelet(journal.entries, (uid, name) => host.hasVolumeDirectory(uid, name)))
      journal.aside(ending);
    if ((backAt ?? Infinity) - kernel.now > NODE_MONITOR_GRACE)
      noteOnce(
        'Controllers are left out. In a cluster, the node controller would mark a silent node and its pods not ready within a minute, and delete the pods 5 min later.',
      );
  }
}
