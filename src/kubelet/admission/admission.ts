// Models canAdmitPod and rejectPod in pkg/kubelet/kubelet.go.
import { isStaticPod, isTerminalPhase } from '../../kubernetes/pods.ts';
import { qosClassOf } from '../../kubernetes/qos.ts';
import type { Pod } from '../../kubernetes/types.ts';
import type { Context } from '../context.ts';
import type { EventSink } from '../events/recorder.ts';
import type { LifecycleQueries } from '../lifecycle.ts';
import type { DesiredPods } from '../pod-manager.ts';
import type { StatusCache } from '../status/status-cache.ts';
import { rejectionOf } from './predicates.ts';

interface Needs {
  /** The desired pods, so one that was force deleted holds nothing even while it runs. */
  readonly pods: Pick<DesiredPods, 'pods'>;
  readonly lifecycle: Pick<LifecycleQueries, 'isKnownTerminated' | 'isTerminationRequested'>;
  readonly statuses: Pick<StatusCache, 'statusOf' | 'setStatus'>;
  readonly events: EventSink;
}

export class Admission {
  constructor(
    private readonly context: Context,
    private readonly needs: Needs,
  ) {}

  /** A pod that is refused is reported Failed. It gets no worker, and no second try. */
  admit(pod: Pod): boolean {
    const { journal, host } = this.context;
    const { pods, lifecycle, statuses, events } = this.needs;
    const { metadata, spec } = pod;
    if (isTerminalPhase(pod.status.phase) || lifecycle.isTerminationRequested(metadata.uid)) return true;
    const others = [...pods.pods()].filter(
      (other) => other.metadata.uid !== metadata.uid && this.isActive(other),
    );
    const rejection = rejectionOf(
      spec,
      others.map((other) => other.spec),
      host.allocatable,
    );
    if (!rejection) return true;

    const { reason, message } = rejection;
    journal.write({ kind: 'rejected', pod: metadata, reason, message });
    if (isStaticPod(pod) && reason.startsWith('OutOf'))
      journal.aside({
        kind: 'note',
        text: `Preemption is not modelled: a real kubelet would evict other pods to make room for ${metadata.name}.`,
      });
    events.warning(metadata, reason, message);
    statuses.setStatus(pod, {
      phase: 'Failed',
      reason,
      message: `Pod was rejected: ${message}`,
      qosClass: qosClassOf(spec),
    });
    return false;
  }

  /** A pod that is stopping holds its resources until it has stopped. */
  private isActive({ metadata: { uid }, status }: Pod): boolean {
    const { lifecycle, statuses } = this.needs;
    if (lifecycle.isKnownTerminated(uid)) return false;
    const isOver = isTerminalPhase(status.phase) || isTerminalPhase((statuses.statusOf(uid) ?? status).phase);
    return !isOver || lifecycle.isTerminationRequested(uid);
  }
}
