import type { Micros } from '../../kernel/time.ts';
import { displayName, isStaticPod, manifestNameOf } from '../../kubernetes/pods.ts';
import type { Pod } from '../../kubernetes/types.ts';

/** What a container's app does. Every time is counted from its start, or from SIGTERM. */
export interface Behavior {
  readonly exit?: { readonly after: Micros; readonly code: number; readonly oom: boolean };
  readonly sigterm?:
    'ignore' | { readonly after: Micros; readonly code: number; readonly unhealthy: boolean };
  readonly healthyAfter?: Micros;
  readonly unhealthyAfter?: Micros;
}

/** The keys under which a scenario may give a container its behavior, the one that wins first. */
export function behaviorKeys(pod: Pod, container: string): string[] {
  const { namespace } = pod.metadata;
  const name = isStaticPod(pod) ? manifestNameOf(pod.metadata.name) : pod.metadata.name;
  return [`${displayName({ name, namespace })}/${container}`, `${name}/${container}`, container];
}
