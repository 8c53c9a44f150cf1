// Models the Priority admission plugin, and IsCriticalPod in pkg/kubelet/types.
import { isStaticPod } from './pods.ts';
import type { Pod } from './types.ts';

const CRITICAL_PRIORITY = 2_000_000_000;

/** The classes that every cluster has. */
export const PRIORITY_CLASSES: ReadonlyMap<string | undefined, number> = new Map([
  ['system-cluster-critical', CRITICAL_PRIORITY],
  ['system-node-critical', CRITICAL_PRIORITY + 1000],
]);

/** It is the API server that turns a class into a number, so a static pod has only the number that it states. */
export const priorityOf = (pod: Pod): number | undefined =>
  pod.spec.priority ??
  (isStaticPod(pod) ? undefined : (PRIORITY_CLASSES.get(pod.spec.priorityClassName) ?? 0));

export const hasCriticalPriority = (pod: Pod): boolean => (priorityOf(pod) ?? 0) >= CRITICAL_PRIORITY;

export const isCritical = (pod: Pod): boolean => isStaticPod(pod) || hasCriticalPriority(pod);
