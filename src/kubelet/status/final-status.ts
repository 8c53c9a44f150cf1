// Models TerminatePod in pkg/kubelet/status/status_manager.go.
import { isSidecar, isStaticPod, isTerminalPhase } from '../../kubernetes/pods.ts';
import type { ContainerStatus, Pod, PodStatus } from '../../kubernetes/types.ts';
import { unknownExit } from './container-statuses.ts';

const NOT_LOCATED = {
  terminated: unknownExit('The container could not be located when the pod was terminated'),
};

const hasRun = ({ state, lastState }: ContainerStatus): boolean =>
  !state.waiting || Boolean(lastState.terminated);
const ended = (status: ContainerStatus): ContainerStatus =>
  status.state.terminated ? status : { ...status, state: NOT_LOCATED };

/** Judged on the worker's copy of the pod, which can lag behind the cached status. */
function hasInitialized({ spec, status }: Pod): boolean {
  const lastInit = spec.initContainers?.at(-1);
  if (!lastInit || status.containerStatuses?.some(hasRun)) return true;
  const last = status.initContainerStatuses?.at(-1);
  if (isSidecar(lastInit)) return Boolean(last?.state.running && last.started);
  return last?.state.terminated?.exitCode === 0 || last?.lastState.terminated?.exitCode === 0;
}

/** A pod's last status: every container that it reached has ended, and so has the pod. */
export function finalStatus(pod: Pod, cached: PodStatus): PodStatus {
  const lastReached = Math.max(0, cached.initContainerStatuses?.findLastIndex(hasRun) ?? 0);
  return {
    ...cached,
    phase: isTerminalPhase(cached.phase) || isStaticPod(pod) ? cached.phase : 'Failed',
    initContainerStatuses: cached.initContainerStatuses?.map((init, index) =>
      index <= lastReached ? ended(init) : init,
    ),
    containerStatuses: hasInitialized(pod) ? cached.containerStatuses?.map(ended) : cached.containerStatuses,
  };
}
