// Models calculateEffectiveGracePeriod in pkg/kubelet/pod_workers.go.
import { specGraceSeconds } from '../../kubernetes/pods.ts';
import type { Pod } from '../../kubernetes/types.ts';

/** The grace period can only shrink, and never below 1 s. The spec's value is a fallback, not a cap. */
export function effectiveGraceSeconds(inForce: number | undefined, pod: Pod): number {
  const asked = [inForce, pod.metadata.deletionGracePeriodSeconds].filter((seconds) => seconds !== undefined);
  return Math.max(1, asked.length > 0 ? Math.min(...asked) : specGraceSeconds(pod.spec));
}
