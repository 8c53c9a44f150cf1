// Models calculateEffectiveGracePeriod in pkg/kubelet/pod_workers.go.
import { specGraceSeconds } from '../../kubernetes/pods.ts';
import { DEFAULT_RELEASE, type Release } from '../../kubernetes/releases/resolve.ts';
import type { Pod } from '../../kubernetes/types.ts';

/** The grace period can only shrink, and never below 1 s. The spec's value is a fallback, not a cap. */
export function effectiveGraceSeconds(
  inForce: number | undefined,
  pod: Pod,
  { fixes }: Release = DEFAULT_RELEASE,
): number {
  const asked = [inForce, pod.metadata.deletionGracePeriodSeconds].filter((seconds) => seconds !== undefined);
  const isUnset = asked.length === 0 || (asked.includes(0) && !fixes['zero-grace-honoured']);
  return Math.max(1, isUnset ? specGraceSeconds(pod.spec) : Math.min(...asked));
}
