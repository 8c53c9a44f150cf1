// Models GetActivePods in pkg/kubelet/kubelet_pods.go.
import { isTerminalPhase } from '../kubernetes/pods.ts';
import type { Pod } from '../kubernetes/types.ts';
import type { LifecycleQueries } from './lifecycle.ts';
import type { DesiredPods } from './pod-manager.ts';
import type { StatusCache } from './status/status-cache.ts';

/** A pod that is stopping holds its resources until it has stopped. One that was force deleted holds none. */
export function activePodsOf(
  pods: Pick<DesiredPods, 'pods'>,
  lifecycle: Pick<LifecycleQueries, 'isKnownTerminated' | 'isTerminationRequested'>,
  statuses: Pick<StatusCache, 'statusOf'>,
): Pod[] {
  return [...pods.pods()].filter(({ metadata: { uid }, status }) => {
    if (lifecycle.isKnownTerminated(uid)) return false;
    const isOver = isTerminalPhase(status.phase) || isTerminalPhase((statuses.statusOf(uid) ?? status).phase);
    return !isOver || lifecycle.isTerminationRequested(uid);
  });
}
