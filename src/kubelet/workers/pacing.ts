// When a worker runs, in either lifecycle.
import type { Task } from '../../kernel/task.ts';
import { type Micros, SECOND } from '../../kernel/time.ts';
import type { PodRef } from '../../kubernetes/types.ts';
import type { EventSink } from '../events/recorder.ts';
import { SyncError } from '../lifecycle.ts';
import type { PodCache } from '../pleg/pod-cache.ts';
import { CallError, type RuntimeStatus } from '../ports.ts';

export const RESYNC_PERIOD = 60 * SECOND;
export const RETRY_PERIOD = 10 * SECOND;

/** Waits for a runtime status newer than the worker's last step. */
export function* freshStatus(
  { cache, events }: { readonly cache: Pick<PodCache, 'newerThan'>; readonly events: EventSink },
  pod: PodRef,
  lastStepEnd: Micros,
): Task<RuntimeStatus> {
  const status = yield* cache.newerThan(pod, lastStepEnd);
  if (!(status instanceof CallError)) return status;
  const message = `error determining status: ${status.quoted}`;
  events.warning(pod, 'FailedSync', message);
  throw new SyncError(message);
}
