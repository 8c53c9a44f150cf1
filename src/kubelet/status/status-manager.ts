// The sending half of pkg/kubelet/status/status_manager.go: one task takes cached statuses to the API server.
import type { EntryOf } from '../../journal/entries.ts';
import { Channel } from '../../kernel/channel.ts';
import { Poller } from '../../kernel/poller.ts';
import type { Task } from '../../kernel/task.ts';
import { SECOND } from '../../kernel/time.ts';
import { equal } from '../../kubernetes/equal.ts';
import { isStaticPod } from '../../kubernetes/pods.ts';
import type { Pod } from '../../kubernetes/types.ts';
import type { Context } from '../context.ts';
import type { LifecycleQueries } from '../lifecycle.ts';
import type { DesiredPods } from '../pod-manager.ts';
import { CallError, outcomeOf } from '../ports.ts';
import type { CachedStatus, StatusCache } from './status-cache.ts';
import { canBeDeleted, mergeStatus, sameStatus } from './status-rules.ts';

export const FULL_PASS_PERIOD = 10 * SECOND;

interface Needs {
  readonly cache: StatusCache;
  readonly pods: Pick<DesiredPods, 'changed' | 'byUid' | 'mirrorOf' | 'mirrorUidOf' | 'translateUid'>;
  readonly lifecycle: Pick<LifecycleQueries, 'couldHaveRunningContainers'>;
}

/** A failed write has no retry of its own: it waits for any pod's next status, or for the next full pass. */
export class StatusManager {
  /** By the UID on the API server, which for a static pod is its mirror's. */
  private readonly delivered = new Map<string, number>();
  private readonly inbox: Channel<'stored' | 'fullPass'>;
  private readonly ticker: Poller;

  constructor(
    private readonly context: Context,
    private readonly needs: Needs,
  ) {
    const { kernel } = context;
    this.inbox = new Channel(kernel, 1);
    this.ticker = new Poller(kernel, FULL_PASS_PERIOD, [needs.cache.stored, needs.pods.changed]);
    this.inbox.addTicks(this.ticker, 'fullPass');
    kernel.on(needs.cache.stored, () => {
      this.inbox.send('stored');
    });
  }

  *run(): Task {
    for (;;) {
      const isFullPass = (yield* this.inbox.receive()) === 'fullPass';
      if (isFullPass) this.forgetUnusedVersions();
      const batch: CachedStatus[] = [];
      for (const entry of this.needs.cache.all()) if (this.needsSending(entry, isFullPass)) batch.push(entry);
      for (const entry of batch) yield* this.send(entry);
      if (batch.length > 0) this.ticker.poke();
    }
  }

  private forgetUnusedVersions(): void {
    const { cache, pods } = this.needs;
    for (const uid of this.delivered.keys()) {
      if (!cache.statusOf(uid) && pods.translateUid(uid) === uid) this.delivered.delete(uid);
    }
  }

  private needsSending(
    { pod: { uid }, status, version, finished }: CachedStatus,
    isFullPass: boolean,
  ): boolean {
    const { pods } = this.needs;
    const desired = pods.byUid(uid);
    const isStatic = desired !== undefined && isStaticPod(desired);
    const apiUid = pods.mirrorUidOf(uid) ?? uid;
    if (isStatic && apiUid === uid) return false;
    if (version > (this.delivered.get(apiUid) ?? 0)) return true;
    if (!isFullPass || !desired) return false;
    if (canBeDeleted(desired, finished)) return true;
    // Repairs outside edits, and a phase that was withheld.
    const reported = isStatic ? pods.mirrorOf(desired.metadata) : desired;
    return reported !== undefined && !sameStatus(reported.status, status) && this.delivered.delete(apiUid);
  }

  private *send(entry: CachedStatus): Task {
    const { kernel, journal } = this.context;
    const { pod, version } = entry;
    kernel.cause = entry.cause;
    const outcome = yield* outcomeOf(this.write(entry));
    if (outcome instanceof CallError) {
      const failure = outcome.code === 'NotFound' ? 'notFound' : 'failed';
      journal.write({ kind: 'statusWrite', pod, version, outcome: failure, error: outcome.message });
    } else if (outcome && canBeDeleted(outcome, entry.finished)) yield* this.sendFinalDelete(entry);
  }

  /** Returns the object as it now stands, unless it belongs to another pod of the same name. */
  private *write({ pod, status, version }: CachedStatus): Task<Pod | undefined> {
    const { api, journal } = this.context;
    const { cache, pods, lifecycle } = this.needs;
    const report = (outcome: EntryOf<'statusWrite'>['outcome'], withheld?: Pod['status']['phase']): void => {
      journal.write({ kind: 'statusWrite', pod, version, outcome, withheld });
    };
    const fetched = yield* api.getPod(pod);
    const apiUid = fetched.metadata.uid;
    if (pods.translateUid(apiUid) !== pod.uid) {
      report('replaced');
      cache.drop(pod, 'replaced');
      return undefined;
    }
    const merged = mergeStatus(fetched.status, status, lifecycle.couldHaveRunningContainers(apiUid));
    const unchanged = equal(fetched.status, merged);
    const written = unchanged ? fetched : yield* api.patchPodStatus(fetched.metadata, fetched.status, merged);
    // The version counts as delivered even if its phase was withheld.
    this.delivered.set(apiUid, version);
    report(unchanged ? 'unchanged' : 'patched', merged.phase === status.phase ? undefined : status.phase);
    return written;
  }

  private *sendFinalDelete({ pod }: CachedStatus): Task {
    const outcome = yield* outcomeOf(this.context.api.deletePod(pod, pod.uid));
    const error = outcome instanceof CallError ? outcome.message : undefined;
    this.context.journal.write({ kind: 'request', pod, purpose: 'finalDelete', error });
    if (error === undefined) this.needs.cache.drop(pod, 'deleted');
  }
}
