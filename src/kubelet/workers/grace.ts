// Models calculateEffectiveGracePeriod in pkg/kubelet/pod_workers.go.
import { specGraceSeconds } from '../../kubernetes/pods.ts';
import { DEFAULT_RELEASE, type Release } from '../../kubernetes/releases/resolve.ts';
import type { Pod } from '../../kubernetes/types.ts';

/** The grace period can only shrink, and never below 1 s. The spec's value is a fallback, not a cap. */
export function effectiveGraceSeconds(
  inForce: number | undefined,
  pod: Pod,
  { fixes }: Release = DEFAULT_RELEASE,
  override?: number,
): number {
  const deletion = pod.metadata.deletionGracePeriodSeconds;
  // Upstream reads a 0 as "none so far", so after a force delete any override wins.
  const asked = (deletion === 0 && override ? [override] : [inForce, deletion, override]).filter(
    (seconds) => seconds !== undefined,
  );
  const isUnset = asked.length === 0 || (asked.includes(0) && !fixes['zero-grace-honoured']);
  return Math.max(1, isUnset ? specGraceSeconds(pod.spec) : Math.min(...asked));
}
