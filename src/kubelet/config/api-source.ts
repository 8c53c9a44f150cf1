// Models pkg/kubelet/config/apiserver.go and the client-go reflector behind it.
import { sleep, type Task } from '../../kernel/task.ts';
import { MILLISECOND, MINUTE, SECOND } from '../../kernel/time.ts';
import { type Context, jitter } from '../context.ts';
import { CallError, outcomeOf } from '../ports.ts';
import type { SourceConfig } from './pod-config.ts';

/** The source waits for the node informer, whose first check always comes too early. */
const NODE_SYNC_POLL = SECOND;
const FIRST_RECONNECT = 800 * MILLISECOND;
const LONGEST_RECONNECT = 30 * SECOND;
const RECONNECT_RESET = 2 * MINUTE;

/** The wait that a reflector makes after each failure. */
class ReconnectBackOff {
  private backOff = FIRST_RECONNECT;
  private failedAt = -Infinity;

  constructor(
    private readonly context: Context,
    private readonly purpose: string,
  ) {}

  *wait(): Task {
    const { now } = this.context.kernel;
    if (now - this.failedAt > RECONNECT_RESET) this.backOff = FIRST_RECONNECT;
    this.failedAt = now;
    yield* sleep(jitter(this.context, this.purpose, this.backOff, 1));
    this.backOff = Math.min(2 * this.backOff, LONGEST_RECONNECT);
  }
}

function* listAndWatch({ api }: Context, config: SourceConfig, seen: { version?: number }): Task {
  if (seen.version === undefined) {
    const list = yield* api.listPods();
    seen.version = list.resourceVersion;
    config.replaceAll(list.pods);
  }
  // A watch resumes where the last one broke, so changes made during an outage arrive in order.
  yield* api.watchPods(seen.version, ({ op, pod, resourceVersion }) => {
    seen.version = resourceVersion;
    if (op === 'DELETED') config.merge([], [pod.metadata.uid]);
    else config.merge([pod], []);
  });
}

export function* runApiSource(context: Context, config: SourceConfig, onNodeRead: () => void): Task {
  const { api, kernel } = context;
  const startedAt = kernel.now;
  const seen = {};
  const nodeBackOff = new ReconnectBackOff(context, 'node informer');
  while ((yield* outcomeOf(api.getNode())) instanceof CallError) yield* nodeBackOff.wait();
  onNodeRead();
  yield* sleep(NODE_SYNC_POLL - ((kernel.now - startedAt) % NODE_SYNC_POLL));
  const backOff = new ReconnectBackOff(context, 'reconnect');
  for (;;)
    if ((yield* outcomeOf(listAndWatch(context, config, seen))) instanceof CallError) yield* backOff.wait();
}
