// Models allowStaticPodStart in pkg/kubelet/pod_workers.go.
import { fullName } from '../../kubernetes/pods.ts';
import type { PodName, PodRef } from '../../kubernetes/types.ts';

/** Lets one static pod of a name run at a time, in order of arrival. */
export class StaticNames {
  private readonly holders = new Map<string, string>();
  private readonly queues = new Map<string, string[]>();

  constructor(private readonly stillWantsToStart: (uid: string) => boolean) {}

  join(pod: PodRef): void {
    this.queues.set(fullName(pod), [...(this.queues.get(fullName(pod)) ?? []), pod.uid]);
  }

  tryTake(pod: PodRef): boolean {
    const name = fullName(pod);
    if (this.holders.has(name)) return this.holders.get(name) === pod.uid;
    const [first, ...rest] = (this.queues.get(name) ?? []).filter(this.stillWantsToStart);
    if (first !== pod.uid) return false;
    this.queues.set(name, rest);
    this.holders.set(name, pod.uid);
    return true;
  }

  holderOf(name: PodName): string | undefined {
    return this.holders.get(fullName(name));
  }

  /** Wakes nobody: the next in line finds out at its own next try. */
  release(pod: PodRef): void {
    const name = fullName(pod);
    if (this.holders.get(name) === pod.uid) this.holders.delete(name);
    this.queues.set(name, this.queues.get(name)?.filter((uid) => uid !== pod.uid) ?? []);
  }
}
