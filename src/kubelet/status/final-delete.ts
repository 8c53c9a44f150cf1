// When may the kubelet delete a pod's object? Models canBeDeleted and, before 1.27, PodResourcesAreReclaimed.
import { isDeleting, isMirrorPod } from '../../kubernetes/pods.ts';
import type { Pod } from '../../kubernetes/types.ts';
import type { Context } from '../context.ts';
import type { LifecycleQueries } from '../lifecycle.ts';
import type { PodCache } from '../pleg/pod-cache.ts';
import type { VolumeManager } from '../volumes/volume-manager.ts';
import type { CachedStatus } from './status-cache.ts';
import { canBeDeleted, reportsRunning } from './status-rules.ts';

interface Needs {
  readonly lifecycle: Pick<LifecycleQueries, 'couldHaveRunningContainers'>;
  readonly cache: Pick<PodCache, 'peek'>;
  readonly volumes: Pick<VolumeManager, 'hasVolumes'>;
}

export type FinalDeleteRule = (apiPod: Pod, entry: CachedStatus) => boolean;

export function finalDeleteRule(
  { fixes, traits, host }: Context,
  { lifecycle, cache, volumes }: Needs,
): FinalDeleteRule {
  if (fixes['terminal-phase-on-delete']) return (apiPod, { finished }) => canBeDeleted(apiPod, finished);
  return (apiPod, { status }) => {
    const { uid } = apiPod.metadata;
    if (!isDeleting(apiPod) || isMirrorPod(apiPod)) return false;
    if (reportsRunning(status) || lifecycle.couldHaveRunningContainers(uid)) return false;
    if (traits.deleteWaitsForContainerRecords && cache.peek(uid).containers.length > 0) return false;
    // A cgroup outlives its pod's volumes, so waiting for it would be waiting for them.
    if (!fixes['delete-waits-for-volumes']) return true;
    return !volumes.hasVolumes(uid) && !(traits.deleteWaitsForCgroup && host.podCgroups().includes(uid));
  };
}
