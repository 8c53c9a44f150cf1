// Models thresholdsMet and thresholdsMetGracePeriod in pkg/kubelet/eviction/helpers.go.
import type { Micros } from '../../kernel/time.ts';
import type { Threshold } from '../../kubernetes/node.ts';

export interface Breach {
  readonly since: Micros;
  /** It has been met in every cycle for its grace period. */
  readonly isActionable: boolean;
}

/** One cycle's verdict on a threshold. Once acted on, it stays met until the minimum reclaim is regained too. */
export function breachOf(
  { bytes, minimumReclaim, gracePeriod = 0 }: Threshold,
  available: number,
  last: Breach | undefined,
  now: Micros,
): Breach | undefined {
  if (available >= bytes + (last?.isActionable ? minimumReclaim : 0)) return undefined;
  const since = last?.since ?? now;
  return { since, isActionable: now - since >= gracePeriod };
}
