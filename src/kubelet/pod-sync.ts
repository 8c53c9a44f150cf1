// Models SyncPod, SyncTerminatingPod and SyncTerminatedPod in pkg/kubelet/kubelet.go: the steps of a worker.
import type { Latch } from '../kernel/signal.ts';
import type { Task } from '../kernel/task.ts';
import { isStaticPod, isTerminalPhase } from '../kubernetes/pods.ts';
import type { Pod, PodRef } from '../kubernetes/types.ts';
import type { Context } from './context.ts';
import type { EventSink } from './events/recorder.ts';
import { type LifecycleQueries, type PodSyncer, type RuntimePod, SyncError } from './lifecycle.ts';
import { reconcileMirror } from './mirror-client.ts';
import { CallError, outcomeOf, type RuntimeStatus } from './ports.ts';
import type { ProbeManager } from './probes/probe-manager.ts';
import type { RuntimeManager } from './runtime/runtime-manager.ts';
import { runningContainers } from './runtime/runtime-status.ts';
import type { StatusGenerator } from './status/generator.ts';
import type { StatusCache } from './status/status-cache.ts';
import type { VolumeManager } from './volumes/volume-manager.ts';

export interface PodSyncNeeds {
  readonly events: EventSink;
  readonly generator: StatusGenerator;
  readonly statuses: Pick<StatusCache, 'setStatus' | 'terminatePod'>;
  readonly runtimeManager: Pick<RuntimeManager, 'syncPod' | 'killPod' | 'killLeftover'>;
  readonly volumes: Pick<VolumeManager, 'waitForMounts' | 'waitForUnmounts'>;
  readonly probes: Pick<ProbeManager, 'addPod' | 'stopLivenessAndStartup' | 'removePod'>;
  readonly lifecycle: Pick<LifecycleQueries, 'isTerminationRequested'>;
}

export class PodSync implements PodSyncer {
  constructor(
    private readonly context: Context,
    private readonly needs: PodSyncNeeds,
  ) {}

  *syncPod(
    pod: Pod,
    mirror: Pod | undefined,
    runtime: RuntimeStatus,
    cancelled: Latch,
  ): Task<'alive' | 'terminal'> {
    const { generator, statuses, lifecycle, volumes, probes, runtimeManager } = this.needs;
    // This status is of the world before the sync acts. What the sync does shows up in the next one.
    const status = generator.generate(pod, runtime);
    statuses.setStatus(pod, status);
    if (isTerminalPhase(status.phase)) return 'terminal';
    if (!lifecycle.isTerminationRequested(pod.metadata.uid))
      yield* this.context.host.ensurePodCgroup(pod.metadata.uid);
    if (isStaticPod(pod)) yield* reconcileMirror(this.context, pod, mirror);
    yield* volumes.waitForMounts(pod, cancelled);
    probes.addPod(pod);
    yield* runtimeManager.syncPod(pod, runtime);
    return 'alive';
  }

  *syncTerminatingPod(pod: Pod, runtime: RuntimeStatus, graceSeconds: number | undefined): Task {
    const { generator, statuses, probes, runtimeManager } = this.needs;
    const { metadata } = pod;
    statuses.setStatus(pod, generator.generate(pod, runtime));
    probes.stopLivenessAndStartup(metadata.uid);
    yield* this.reportingFailure(metadata, runtimeManager.killPod(pod, runtime, graceSeconds));
    probes.removePod(metadata.uid);

    // Read directly, not from the cache: the exit codes must be had before the containers are removed.
    const stopped = yield* outcomeOf(this.context.runtime.podStatus(metadata));
    if (stopped instanceof CallError) throw new SyncError(stopped.quoted);
    const survivors = runningContainers(stopped).map(({ name }) => name);
    if (survivors.length > 0)
      throw new SyncError(`detected running containers after a successful KillPod: ${survivors.join(', ')}`);
    statuses.setStatus(pod, generator.generate(pod, { ...stopped, ip: runtime.ip }, true));
  }

  *syncTerminatingRuntimePod(leftover: RuntimePod): Task {
    yield* this.reportingFailure(
      leftover.pod,
      this.needs.runtimeManager.killLeftover(leftover.pod, leftover),
    );
  }

  /** Dead containers and the stopped sandbox outlive this, and the final delete does not wait for them. */
  *syncTerminatedPod(pod: Pod, runtime: RuntimeStatus, cancelled: Latch): Task {
    const { generator, statuses, volumes } = this.needs;
    statuses.setStatus(pod, generator.generate(pod, runtime, true));
    yield* volumes.waitForUnmounts(pod, cancelled);
    yield* this.context.host.destroyPodCgroup(pod.metadata.uid);
    statuses.terminatePod(pod);
  }

  private *reportingFailure(pod: PodRef, kill: Task): Task {
    try {
      yield* kill;
    } catch (error) {
      if (error instanceof SyncError)
        this.needs.events.warning(pod, 'FailedKillPod', `error killing pod: ${error.message}`);
      throw error;
    }
  }
}
