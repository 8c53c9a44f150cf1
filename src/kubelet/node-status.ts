// Models syncNodeStatus in pkg/kubelet/kubelet_node_status.go, as far as the conditions go.
import { Poller } from '../kernel/poller.ts';
import type { Latch } from '../kernel/signal.ts';
import type { Task } from '../kernel/task.ts';
import { SECOND } from '../kernel/time.ts';
import { type Metered, METERED, type NodeCondition, PRESSURE_CONDITIONS } from '../kubernetes/node.ts';
import type { Context } from './context.ts';
import type { EvictionManager } from './eviction/eviction-manager.ts';
import { CallError } from './ports.ts';
import type { RuntimeHealth } from './runtime-health.ts';

const UPDATE_PERIOD = 10 * SECOND;

const PRESSURE_REASONS = {
  memory: { True: 'KubeletHasInsufficientMemory', False: 'KubeletHasSufficientMemory' },
  'ephemeral-storage': { True: 'KubeletHasDiskPressure', False: 'KubeletHasNoDiskPressure' },
} as const;

interface Needs {
  readonly health: RuntimeHealth;
  readonly eviction: Pick<EvictionManager, 'changed' | 'hasPressure'>;
  readonly shutdown: Latch;
}

export class NodeStatus {
  private readonly poller: Poller;
  private delivered: string | undefined;

  constructor(
    private readonly context: Context,
    private readonly needs: Needs,
  ) {
    const { kernel } = context;
    const { health, eviction, shutdown } = needs;
    this.poller = new Poller(kernel, UPDATE_PERIOD, [health.changed, eviction.changed]);
    // Only the first readiness and a shutdown are reported without waiting for the period.
    kernel.on(shutdown, () => this.report());
    kernel.on(health.changed, () => {
      if (this.delivered === undefined && health.isHealthy) this.report();
    });
  }

  *run(): Task {
    this.poller.poke();
    for (;;) {
      yield* this.poller.pause();
      this.report();
    }
  }

  private report(): void {
    const { health, eviction, shutdown } = this.needs;
    const state = [
      health.faults,
      shutdown.isSet,
      METERED.map((resource) => eviction.hasPressure(resource)),
    ].join();
    if (state === this.delivered) return;
    try {
      for (const condition of [this.readiness(), ...METERED.map((resource) => this.pressure(resource))])
        this.context.api.setNodeCondition(condition);
      this.delivered = state;
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      this.poller.poke();
    }
  }

  private readiness(): NodeCondition {
    const { health, shutdown } = this.needs;
    const errors = health.faults.map((fault) => health.describe(fault));
    if (shutdown.isSet) errors.push('node is shutting down');
    if (errors.length === 0) return { type: 'Ready', status: 'True', reason: 'KubeletReady' };
    const message = errors.length > 1 ? `[${errors.join(', ')}]` : errors.join();
    return { type: 'Ready', status: 'False', reason: 'KubeletNotReady', message };
  }

  private pressure(resource: Metered): NodeCondition {
    const status = this.needs.eviction.hasPressure(resource) ? 'True' : 'False';
    return { type: PRESSURE_CONDITIONS[resource], status, reason: PRESSURE_REASONS[resource][status] };
  }
}
