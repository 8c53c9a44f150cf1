// Models getPhase in pkg/kubelet/kubelet_pods.go.
import { isSidecar, named } from '../../kubernetes/pods.ts';
import type { ContainerStatus, PodPhase, PodSpec } from '../../kubernetes/types.ts';

export interface PhaseFacts {
  readonly spec: PodSpec;
  readonly statuses: readonly ContainerStatus[];
  /** The ready sandbox has held an app container. */
  readonly hasInitialized: boolean;
  /** Nothing will be restarted, whatever the policy. */
  readonly isOver: boolean;
}

type Standing = 'running' | 'neverRan' | 'succeeded' | 'failed' | 'betweenRuns';

function standingOf(status: ContainerStatus | undefined): Standing {
  if (status?.state.running) return 'running';
  if (status?.state.terminated) return status.state.terminated.exitCode === 0 ? 'succeeded' : 'failed';
  return status?.lastState.terminated ? 'betweenRuns' : 'neverRan';
}

export function phaseOf({ spec, statuses, hasInitialized, isOver }: PhaseFacts): PodPhase {
  const inits = spec.initContainers ?? [];
  const plainInits = inits.filter((init) => !isSidecar(init)).map(({ name }) => named(statuses, name));
  const sidecars = inits.filter(isSidecar).map(({ name }) => standingOf(named(statuses, name)));
  const apps = spec.containers.map(({ name }) => standingOf(named(statuses, name)));
  const initFailed = plainInits.some((init) => {
    const exit = init?.state.terminated ?? (init?.state.waiting && init.lastState.terminated);
    return exit && exit.exitCode !== 0;
  });

  if (initFailed && spec.restartPolicy === 'Never') return 'Failed';
  if (plainInits.map(standingOf).some((standing) => standing === 'running' || standing === 'neverRan'))
    return 'Pending';
  if ([...sidecars, ...apps].includes('neverRan')) return 'Pending';
  if (sidecars.includes('running') && !hasInitialized) return 'Pending';
  if ([...sidecars, ...apps].includes('running')) return 'Running';

  const allSucceeded = apps.every((standing) => standing === 'succeeded');
  if (isOver || spec.restartPolicy === 'Never') return allSucceeded ? 'Succeeded' : 'Failed';
  return allSucceeded && spec.restartPolicy === 'OnFailure' ? 'Succeeded' : 'Running';
}
