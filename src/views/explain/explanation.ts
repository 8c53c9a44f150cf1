import type { Micros } from '../../kernel/time.ts';
import { isConditionTrue, isDeleting, isTerminalPhase } from '../../kubernetes/pods.ts';
import { timeText } from '../format.ts';
import { NODE_KILLS } from '../labels.ts';
import { isRunning, type Moment, type PodNow } from '../moment.ts';
import { type Blocker, blockersOf } from './blockers.ts';
import { type ChecklistItem, checklistOf, isEnding } from './checklist.ts';
import { verdictOn } from './node-blockers.ts';

export interface Explanation {
  /** Where the pod stands. With `because`, they make one sentence. */
  readonly situation: string;
  readonly because?: string;
  readonly checklist: readonly ChecklistItem[];
  readonly advice?: string;
}

function endingSituation(pod: PodNow, time: Micros): string {
  const { api, desired, worker, history } = pod;
  const ago = (since: Micros | undefined): string => `${timeText(time - (since ?? time))} ago`;
  const state = pod.lostWorker && pod.sandbox?.state === 'ready' ? pod.lostWorker : worker;
  const isOnNode = state !== undefined && state !== 'finished' && state !== 'forgotten';
  const doing = pod.containers.some(isRunning)
    ? 'still running on the node'
    : 'not yet cleaned up on the node';
  if (history.isStatic) {
    const removal = history.log.last('desired', time, ({ op, t }) => op === 'REMOVE' && t >= pod.since);
    if (removal && isOnNode) return `No longer in the manifests since ${timeText(removal.t)}, but ${doing}`;
    if (!removal && !desired && !pod.nodeKill)
      return isOnNode ? `No longer wanted, but ${doing}` : 'Gone from the node';
    if (removal) return desired ? 'Stopped. Housekeeping will start it again' : 'Gone from the node';
  } else if (!api) {
    const gone = history.log.last('api', time)?.t;
    if (isOnNode) return `Gone from the API server ${ago(gone)}, but ${doing}`;
    const leftMounted = pod.volumes.some(({ state }) => state !== 'unmounted');
    return leftMounted
      ? 'Gone from the API server, with a volume still to clean up'
      : 'Gone from the API server and from the node';
  } else if (isDeleting(api)) {
    return `Deleted ${ago(history.log.all('api').find(({ object }) => isDeleting(object))?.t)} and still on the API server`;
  }
  if (pod.nodeKill)
    return `${NODE_KILLS[pod.nodeKill.why].verb} by the kubelet ${ago(pod.nodeKill.t)}${isOnNode ? `, and ${doing}` : ''}`;
  if (isOnNode) return 'It has run its course, and is being shut down';
  return api && isTerminalPhase(api.status.phase)
    ? `${api.status.phase}. It stays on the API server until somebody deletes it`
    : 'Finished on the node, but not reported so';
}

function startingSituation(pod: PodNow, time: Micros, blocker: Blocker | undefined): string {
  const { api, containers, history } = pod;
  const isOwnMirror = !pod.waits.some(({ wait }) => wait.reason === 'staticName');
  if (api && isOwnMirror && isConditionTrue(api.status, 'Ready')) {
    if (containers.some((container) => container.role !== 'init' && !isRunning(container)))
      return 'Reported as ready, although a container is not running';
    return blocker ? 'Reported as ready, but not at rest' : 'Running and ready. There is nothing to wait for';
  }
  const wasReady = history.log.last('status', time, ({ status }) => isConditionTrue(status, 'Ready'));
  if (wasReady && wasReady === pod.cached) return 'Ready on the node, but not yet reported so';
  return wasReady && wasReady.t >= pod.since
    ? 'No longer ready'
    : `Created ${timeText(time - pod.since)} ago and not ready`;
}

/** Why a pod is where it is. `time` may lie after the moment's last entry. */
export function explain(moment: Moment, pod: PodNow, time: Micros): Explanation {
  const blockers = blockersOf(moment, pod);
  const checklist = checklistOf(moment, pod, blockers);
  const isWaiting = checklist.some(({ state }) => state !== 'done');
  const verdict = verdictOn(pod);
  const isListed = pod.history.isStatic
    ? pod.desired !== undefined
    : pod.api !== undefined && !isDeleting(pod.api);
  if (pod.rejected && isListed)
    return {
      situation: `Rejected ${timeText(time - pod.rejected.t)} ago`,
      because: verdict?.because,
      checklist,
      advice: verdict?.advice,
    };
  // A verdict says why a pod ended, and not why it is still being deleted, or gone.
  const blocker = blockers.find(
    ({ trouble, because }) => (isWaiting || trouble) && (isListed || because !== verdict?.because),
  );
  const situation = isEnding(pod) ? endingSituation(pod, time) : startingSituation(pod, time, blocker);
  return { situation, because: blocker?.because, checklist, advice: blocker?.advice };
}
