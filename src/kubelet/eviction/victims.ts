// Models the ranking, the messages and the storage limits of pkg/kubelet/eviction.
import { type Metered, SIGNALS, type Threshold } from '../../kubernetes/node.ts';
import { allContainers, named } from '../../kubernetes/pods.ts';
import { priorityOf } from '../../kubernetes/priority.ts';
import { formatBytes, resourceAmount } from '../../kubernetes/quantity.ts';
import { containerAmount, podAmount, requestOf, sumOf } from '../../kubernetes/resources.ts';
import type { Pod } from '../../kubernetes/types.ts';
import type { ContainerStats, VolumeStats } from '../ports.ts';

const DISK = 'ephemeral-storage';

export interface MeasuredPod {
  readonly pod: Pod;
  readonly containers: readonly ContainerStats[];
  readonly emptyDirs: readonly VolumeStats[];
}

const usageOf = ({ containers, emptyDirs }: MeasuredPod, resource: Metered): number =>
  sumOf(containers, ({ used }) => used[resource]) +
  (resource === DISK ? sumOf(emptyDirs, ({ bytes }) => bytes) : 0);

/** Pods without statistics, then those above their request, then by priority, then by excess. QoS is no input. */
export function ranked(pods: readonly MeasuredPod[], resource: Metered): MeasuredPod[] {
  const hasStats = ({ containers }: MeasuredPod): number => Number(containers.length > 0);
  const excess = (measured: MeasuredPod): number =>
    usageOf(measured, resource) - requestOf(measured.pod.spec, resource);
  return pods.toSorted(
    (a, b) =>
      hasStats(a) - hasStats(b) ||
      Number(excess(b) > 0) - Number(excess(a) > 0) ||
      (priorityOf(a.pod) ?? 0) - (priorityOf(b.pod) ?? 0) ||
      excess(b) - excess(a),
  );
}

export function pressureMessage(
  { pod, containers }: MeasuredPod,
  { signal, bytes }: Threshold,
  available: number,
): string {
  const resource = SIGNALS[signal];
  const culprits = allContainers(pod.spec).map((container) => {
    const used = named(containers, container.name)?.used[resource] ?? 0;
    const request = containerAmount(container, 'requests', resource);
    if (used <= request) return '';
    return `Container ${container.name} was using ${formatBytes(used)}, request is ${formatBytes(request)}, has larger consumption of ${resource}. `;
  });
  return `The node was low on resource: ${resource}. Threshold quantity: ${formatBytes(bytes)}, available: ${formatBytes(available)}. ${culprits.join('')}`;
}

/** The message for the first storage limit that a pod is above, if it is above any. */
export function storageOffence(measured: MeasuredPod): string | undefined {
  const { pod, containers, emptyDirs } = measured;
  const exceeds = (used: number, limit: number): boolean => limit > 0 && used > limit;
  for (const { name, bytes } of emptyDirs) {
    const limit = resourceAmount(DISK, named(pod.spec.volumes, name)?.emptyDir?.sizeLimit);
    if (exceeds(bytes, limit))
      return `Usage of EmptyDir volume "${name}" exceeds the limit "${formatBytes(limit)}". `;
  }
  const total = podAmount(pod.spec, 'limits', DISK);
  if (exceeds(usageOf(measured, DISK), total))
    return `Pod ephemeral local storage usage exceeds the total limit of containers ${formatBytes(total)}. `;
  for (const container of pod.spec.containers) {
    const limit = containerAmount(container, 'limits', DISK);
    if (exceeds(named(containers, container.name)?.used[DISK] ?? 0, limit))
      return `Container ${container.name} exceeded its local ephemeral storage limit "${formatBytes(limit)}". `;
  }
  return undefined;
}
