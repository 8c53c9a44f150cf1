// Models pkg/kubelet/pod_container_deletor.go: removes dead containers as PLEG reports deaths.
import { Channel } from '../../kernel/channel.ts';
import type { Task } from '../../kernel/task.ts';
import type { Context } from '../context.ts';
import { type ContainerInfo, outcomeOf, type RuntimeStatus } from '../ports.ts';

const QUEUE_LENGTH = 50;

/** The newest dead instance of a name is kept for its exit code and its log, unless the whole pod may go. */
export function containersToDelete(
  status: RuntimeStatus,
  diedId: string,
  wholePod: boolean,
): ContainerInfo[] {
  const exited = status.containers.filter(({ state }) => state === 'exited');
  if (wholePod) return exited;
  const died = status.containers.find(({ id }) => id === diedId);
  return exited.filter(({ name }) => name === died?.name).slice(1);
}

export class ContainerDeletor {
  private readonly queue: Channel<string>;

  constructor(private readonly context: Context) {
    this.queue = new Channel(context.kernel, QUEUE_LENGTH);
  }

  onDeath(status: RuntimeStatus, diedId: string, wholePod: boolean): void {
    for (const { id } of containersToDelete(status, diedId, wholePod)) this.queue.send(id);
  }

  /** What fails here, or does not fit the queue, is left to garbage collection. */
  *run(): Task {
    for (;;) yield* outcomeOf(this.context.runtime.removeContainer(yield* this.queue.receive()));
  }
}
