// Models fs_resource_analyzer.go and volume_stat_calculator.go in pkg/kubelet/server/stats.
import { Poller } from '../../kernel/poller.ts';
import { Signal } from '../../kernel/signal.ts';
import type { Task } from '../../kernel/task.ts';
import { MINUTE } from '../../kernel/time.ts';
import type { Pod, PodRef } from '../../kubernetes/types.ts';
import { type Context, jitter } from '../context.ts';
import type { LifecycleQueries } from '../lifecycle.ts';
import type { VolumeStats } from '../ports.ts';

const PERIOD = MINUTE;

export interface VolumeStatsNeeds {
  readonly activePods: () => Pod[];
  readonly podsChanged: Signal;
  readonly lifecycle: Pick<LifecycleQueries, 'isFinished'>;
}

/** Measuring a volume is costly. New pods are looked for once a minute, and each is then measured every 1 to 2 min. */
export class VolumeStatsCache {
  readonly measured = new Signal();
  private readonly byPod = new Map<string, readonly VolumeStats[]>();

  constructor(
    private readonly context: Context,
    private readonly needs: VolumeStatsNeeds,
  ) {}

  emptyDirsOf(uid: string): readonly VolumeStats[] {
    return this.byPod.get(uid) ?? [];
  }

  *run(): Task {
    const { kernel } = this.context;
    const poller = new Poller(kernel, PERIOD, [this.needs.podsChanged]);
    poller.poke();
    for (;;) {
      yield* poller.pause();
      for (const { metadata, spec } of this.needs.activePods()) {
        if (spec.volumes?.some(({ emptyDir }) => emptyDir) && !this.byPod.has(metadata.uid))
          kernel.spawn(this.follow(metadata));
      }
    }
  }

  private *follow({ uid, name }: PodRef): Task {
    const { kernel, stats } = this.context;
    const poller = new Poller(kernel, jitter(this.context, `volume stats ${name}`, PERIOD, 1), [
      stats.changed,
    ]);
    do {
      const emptyDirs = stats.emptyDirs().filter((volume) => volume.uid === uid);
      this.byPod.set(uid, emptyDirs);
      if (emptyDirs.length > 0) this.measured.notify();
      if (stats.isChanging) poller.poke();
      yield* poller.pause();
    } while (!this.needs.lifecycle.isFinished(uid));
    poller.stop();
    this.byPod.delete(uid);
  }
}
