import type { Signal } from '../../kernel/signal.ts';
import type { Task } from '../../kernel/task.ts';
import type { Handler } from '../../kubernetes/types.ts';
import { CallError, type PodNetwork } from '../../kubelet/ports.ts';
import type { Calls } from '../calls.ts';
import type { Runtime } from './runtime.ts';

/** Answers probes and HTTP hooks. Whatever the port and path, the answer is the container's health. */
export class Network implements PodNetwork {
  constructor(
    private readonly calls: Calls,
    private readonly runtime: Pick<Runtime, 'container'>,
  ) {}

  whileHealthy(containerId: string): Signal | undefined {
    const container = this.runtime.container(containerId);
    return container?.isHealthy ? container.healthChanged : undefined;
  }

  *request(
    containerId: string,
    { httpGet, tcpSocket, grpc }: Handler,
  ): Task<{ healthy: boolean; answer: string }> {
    const container = this.runtime.container(containerId);
    yield* this.calls.takeTime('network', container?.info.pod.name ?? '');
    if (container?.isHealthy) return { healthy: true, answer: '' };
    if (!container?.isAlive || tcpSocket) {
      const port = (httpGet ?? tcpSocket ?? grpc)?.port ?? '';
      throw new CallError(`dial tcp :${port}: connect: connection refused`, 'Unavailable');
    }
    const answer = grpc
      ? 'service unhealthy (responded with "NOT_SERVING")'
      : 'HTTP probe failed with statuscode: 503';
    return { healthy: false, answer };
  }
}
