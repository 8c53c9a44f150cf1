// Questions about a pod's sandboxes and containers as the runtime lists them.
import type { Task } from '../../kernel/task.ts';
import { named } from '../../kubernetes/pods.ts';
import type { PodRef } from '../../kubernetes/types.ts';
import type { RuntimePod } from '../lifecycle.ts';
import type { ContainerInfo, ContainerRuntime, RuntimeStatus, SandboxInfo } from '../ports.ts';

export const EMPTY_STATUS: RuntimeStatus = { sandboxes: [], containers: [] };

export const latestInstance = (status: RuntimeStatus, name: string): ContainerInfo | undefined =>
  named(status.containers, name);

export const instancesOf = (status: RuntimeStatus, name: string): ContainerInfo[] =>
  status.containers.filter((container) => container.name === name);

export const runningContainers = (status: RuntimeStatus): ContainerInfo[] =>
  status.containers.filter(({ state }) => state === 'running');

export const isAlive = (status: RuntimeStatus): boolean =>
  runningContainers(status).length > 0 || status.sandboxes.some(({ ready }) => ready);

/** The sandbox that containers can be started in: the newest, if it is the only ready one. */
export function usableSandbox({ sandboxes: [newest, ...older] }: RuntimeStatus): SandboxInfo | undefined {
  return newest?.ready && !older.some(({ ready }) => ready) ? newest : undefined;
}

/** Everything that the runtime holds, by pod UID. */
export function* listRuntimePods(runtime: ContainerRuntime): Task<Map<string, RuntimePod>> {
  const sandboxes = yield* runtime.listPodSandboxes();
  const containers = yield* runtime.listContainers();
  const pods = new Map<string, { pod: PodRef; sandboxes: SandboxInfo[]; containers: ContainerInfo[] }>();
  const entryOf = (pod: PodRef): { sandboxes: SandboxInfo[]; containers: ContainerInfo[] } => {
    const entry = pods.get(pod.uid) ?? { pod, sandboxes: [], containers: [] };
    pods.set(pod.uid, entry);
    return entry;
  };
  for (const sandbox of sandboxes) entryOf(sandbox.pod).sandboxes.unshift(sandbox);
  for (const container of containers) entryOf(container.pod).containers.unshift(container);
  return pods;
}
