// Models ShouldContainerBeRestarted in pkg/kubelet/container/helpers.go.
import { isDeleting } from '../../kubernetes/pods.ts';
import type { Pod } from '../../kubernetes/types.ts';
import type { ContainerInfo } from '../ports.ts';

/** Is this container due for a start, by the pod's policy? */
export function shouldStart(pod: Pod, latest: ContainerInfo | undefined): boolean {
  if (isDeleting(pod)) return false;
  if (latest?.state !== 'exited') return latest?.state !== 'running';
  if (pod.spec.restartPolicy === 'OnFailure') return latest.exitCode !== 0;
  return pod.spec.restartPolicy !== 'Never';
}
