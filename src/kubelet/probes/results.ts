// Models pkg/kubelet/prober/results.
import type { PodRef, ProbeType } from '../../kubernetes/types.ts';

export type ProbeResult = 'success' | 'failure' | 'unknown';

export interface ProbeUpdate {
  readonly pod: PodRef;
  readonly type: ProbeType;
  readonly containerId: string;
  readonly result: ProbeResult;
}

/** The verdict on each container instance. Only a first or a changed one is announced. */
export class ProbeResults {
  private readonly results: Record<ProbeType, Map<string, ProbeResult>> = {
    startup: new Map(),
    readiness: new Map(),
    liveness: new Map(),
  };

  constructor(private readonly announce: (update: ProbeUpdate) => void) {}

  get(type: ProbeType, containerId: string): ProbeResult | undefined {
    return this.results[type].get(containerId);
  }

  publish(update: ProbeUpdate): void {
    if (this.get(update.type, update.containerId) === update.result) return;
    this.results[update.type].set(update.containerId, update.result);
    this.announce(update);
  }

  remove(type: ProbeType, containerId: string): void {
    this.results[type].delete(containerId);
  }
}
