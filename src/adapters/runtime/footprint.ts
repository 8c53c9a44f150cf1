import type { Kernel } from '../../kernel/kernel.ts';
import { firstAbove, level, type Ramp } from '../../kernel/ramp.ts';
import { named } from '../../kubernetes/pods.ts';
import type { Pod } from '../../kubernetes/types.ts';
import type { ContainerConfig } from '../../kubelet/ports.ts';
import { type NodeUsage, sourceOf, type Use } from '../node-usage.ts';
import type { Behavior, Growth } from '../process/behavior.ts';

interface Setting {
  /** The container's own group, which ends with it. */
  readonly kernel: Kernel;
  readonly usage: NodeUsage;
  readonly id: string;
  readonly pod: Pod;
  readonly config: ContainerConfig;
  readonly isDoomed: () => boolean;
  readonly kill: (nodeWide?: boolean) => void;
  readonly note: (text: string) => void;
}

const DISK = 'ephemeral-storage';

/** The memory and disk that one container uses, from its start. */
export class Footprint {
  private readonly leave: () => void;
  private behavior: Behavior | undefined;
  private diskSource: string;

  constructor(private readonly setting: Setting) {
    const { usage, id, pod, config, isDoomed, kill } = setting;
    const { name, oomScoreAdjustment = 0 } = config;
    this.diskSource = sourceOf(id, DISK);
    this.leave = usage.admit({
      id,
      pod: pod.metadata,
      name,
      oomScoreAdjustment,
      isDoomed,
      kill: () => kill(true),
    });
  }

  /** Memory that the behavior does not name is given back. What is on disk stays. */
  follow(behavior: Behavior): void {
    const { usage, id } = this.setting;
    this.behavior = behavior;
    usage.hold(this.diskSource);
    if (behavior.disk) this.write(behavior.disk);
    if (behavior.memory) this.allocate(behavior, behavior.memory);
    else usage.hold(sourceOf(id, 'memory'), 0);
  }

  /** What its commands have written in all, to its own layer or to a volume. Only an emptyDir is the node's disk. */
  fill(bytes: number, volumeName?: string): void {
    const { kernel, usage, id, pod } = this.setting;
    const volume = this.emptyDirNamed(volumeName);
    if (volumeName !== undefined && !volume) return;
    usage.set(sourceOf(volume?.path ?? id, DISK), {
      resource: DISK,
      ramp: level(bytes, kernel.now),
      pod: pod.metadata,
      volume,
    });
  }

  die(): void {
    this.follow({});
    this.leave();
  }

  /** Its own layer goes with it. What it wrote to a volume does not. */
  remove(): void {
    this.setting.usage.hold(sourceOf(this.setting.id, DISK), 0);
  }

  private rampOf(source: string, { from, to, after, over }: Growth): Ramp {
    const { kernel, usage } = this.setting;
    return {
      from: from ?? usage.amountOf(source),
      to,
      startsAt: kernel.now + after,
      endsAt: kernel.now + after + over,
    };
  }

  private allocate(behavior: Behavior, growth: Growth): void {
    const { kernel, usage, id, pod, config, kill } = this.setting;
    const source = sourceOf(id, 'memory');
    const ramp = this.rampOf(source, growth);
    // Set first, so that the container's own limit comes before the node's.
    const oomAt = config.memoryLimit ? firstAbove([ramp], config.memoryLimit, kernel.now) : undefined;
    if (oomAt !== undefined)
      kernel.at(oomAt, () => {
        if (this.behavior === behavior) kill();
      });
    usage.set(source, { resource: 'memory', ramp, pod: pod.metadata });
  }

  private write(growth: NonNullable<Behavior['disk']>): void {
    const { usage, id, pod, config, note } = this.setting;
    const volume = this.emptyDirNamed(growth.volume);
    if (growth.volume !== undefined && !volume) {
      note(
        `${config.name} mounts no emptyDir named "${growth.volume}", so what it writes there is not counted.`,
      );
      return;
    }
    const source = (this.diskSource = sourceOf(volume ? `${id} ${volume.name}` : id, DISK));
    usage.set(source, { resource: DISK, ramp: this.rampOf(source, growth), pod: pod.metadata, volume });
  }

  private emptyDirNamed(name: string | undefined): Use['volume'] {
    if (name === undefined) return undefined;
    const { pod, config, note } = this.setting;
    const path = config.mounts.find(({ volume }) => volume === name)?.hostPath;
    const emptyDir = named(pod.spec.volumes, name)?.emptyDir;
    if (emptyDir?.medium === 'Memory')
      note(`An emptyDir in memory is not modelled: what is in "${name}" counts as disk.`);
    return path !== undefined && emptyDir ? { name, path } : undefined;
  }
}
