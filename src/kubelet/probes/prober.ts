// Models pkg/kubelet/prober/prober.go: one probe of one container.
import type { Task } from '../../kernel/task.ts';
import { probeTiming } from '../../kubernetes/defaults.ts';
import type { Container, Probe } from '../../kubernetes/types.ts';
import type { Context } from '../context.ts';
import { CallError, outcomeOf } from '../ports.ts';

const TRIES_ON_ERROR = 3;

export interface ProbeOutcome {
  /** An error is neither a pass nor a failure: the probe could not be run. */
  readonly verdict: 'passed' | 'failed' | 'errored';
  readonly output: string;
}

function* probeOnce({ runtime, network }: Context, containerId: string, probe: Probe): Task<ProbeOutcome> {
  if (!probe.exec) {
    const reply = yield* outcomeOf(network.request(containerId, probe));
    if (reply instanceof CallError)
      return { verdict: reply.code === 'NotFound' ? 'errored' : 'failed', output: reply.message };
    return { verdict: reply.healthy ? 'passed' : 'failed', output: reply.answer };
  }
  const { command } = probe.exec;
  const { timeoutSeconds } = probeTiming(probe);
  const result = yield* outcomeOf(runtime.execSync(containerId, command, timeoutSeconds));
  if (!(result instanceof CallError))
    return { verdict: result.exitCode === 0 ? 'passed' : 'failed', output: result.output };
  if (result.code !== 'DeadlineExceeded') return { verdict: 'errored', output: result.quoted };
  return {
    verdict: 'failed',
    output: `command timed out: "${command.join(' ')}" timed out after ${timeoutSeconds}s`,
  };
}

export function* runProbe(
  context: Context,
  containerId: string,
  probe: Probe,
  { ports }: Container,
): Task<ProbeOutcome> {
  const port = (probe.httpGet ?? probe.tcpSocket)?.port;
  // A name that no port has is tried as a number, and that is the error which the user sees.
  if (typeof port === 'string' && !/^\d+$/.test(port) && !ports?.some(({ name }) => name === port))
    return { verdict: 'errored', output: `strconv.Atoi: parsing "${port}": invalid syntax` };
  for (let tries = 1; ; tries++) {
    const outcome = yield* probeOnce(context, containerId, probe);
    if (outcome.verdict !== 'errored' || tries === TRIES_ON_ERROR) return outcome;
  }
}
