import type { CallName } from '../journal/calls.ts';
import { sleep, type Task } from '../kernel/task.ts';
import type { Micros } from '../kernel/time.ts';
import type { PodRef } from '../kubernetes/types.ts';
import type { VolumeDriver } from '../kubelet/ports.ts';
import type { Calls } from './calls.ts';
import type { Disk } from './disk.ts';

type VolumeCall = Extract<CallName, `Node${string}`>;

/** A driver whose volumes need no attaching, and keep their data from pod to pod. */
export class CsiDriver implements VolumeDriver {
  private busyUntil: Micros = -Infinity;

  constructor(
    private readonly calls: Calls,
    private readonly disk: Disk,
  ) {}

  *nodeStageVolume(handle: string): Task {
    yield* this.call('NodeStageVolume', handle);
  }

  *nodePublishVolume(handle: string, pod: PodRef, targetPath: string): Task {
    yield* this.call('NodePublishVolume', handle, pod);
    this.disk.bind(targetPath, `csi:${handle}`);
  }

  *nodeUnpublishVolume(handle: string, pod: PodRef, targetPath: string): Task {
    yield* this.call('NodeUnpublishVolume', handle, pod);
    this.disk.remove(targetPath);
  }

  *nodeUnstageVolume(handle: string): Task {
    yield* this.call('NodeUnstageVolume', handle);
  }

  /** Like the recorded driver, it works on one call at a time. A call that a fault delays holds up no other. */
  private *call(call: VolumeCall, volume: string, pod?: PodRef): Task {
    const { now } = this.calls.kernel;
    const turn = Math.max(now, this.busyUntil);
    const work = this.calls.latency(call, volume);
    this.busyUntil = turn + work;
    if (turn > now) yield* sleep(turn - now);
    yield* this.calls.record(call, { pod, volume }, sleep(work));
  }
}
