// Models pkg/apis/core/v1/defaults.go.
import { extended } from '../kernel/extended.ts';
import { parseImage, withDefaultTag } from './images.ts';
import { specGraceSeconds } from './pods.ts';
import type { Container, PodSpec, Probe } from './types.ts';

export interface ProbeTiming {
  readonly initialDelaySeconds: number;
  readonly timeoutSeconds: number;
  readonly periodSeconds: number;
  readonly successThreshold: number;
  readonly failureThreshold: number;
}

// The API cannot tell 0 from "not set" in these fields.
const positiveOr = (value: number | undefined, fallback: number): number =>
  value === 0 ? fallback : (value ?? fallback);

export const probeTiming = (probe: Probe): ProbeTiming => ({
  initialDelaySeconds: probe.initialDelaySeconds ?? 0,
  timeoutSeconds: positiveOr(probe.timeoutSeconds, 1),
  periodSeconds: positiveOr(probe.periodSeconds, 10),
  successThreshold: positiveOr(probe.successThreshold, 1),
  failureThreshold: positiveOr(probe.failureThreshold, 3),
});

function defaultContainer(container: Container, hostNetwork: boolean): Container {
  const { resources, ports } = container;
  const isLatest = parseImage(withDefaultTag(container.image))?.tag === 'latest';
  return extended(container, {
    imagePullPolicy: container.imagePullPolicy ?? (isLatest ? 'Always' : 'IfNotPresent'),
    resources: resources?.limits
      ? { ...resources, requests: { ...resources.limits, ...resources.requests } }
      : resources,
    ports: hostNetwork ? ports?.map((port) => ({ hostPort: port.containerPort, ...port })) : ports,
  });
}

export function withDefaults(spec: PodSpec): PodSpec {
  const complete = (container: Container): Container =>
    defaultContainer(container, spec.hostNetwork ?? false);
  const graceSeconds = specGraceSeconds(spec);
  return extended(spec, {
    restartPolicy: spec.restartPolicy ?? 'Always',
    terminationGracePeriodSeconds: graceSeconds < 0 ? 1 : graceSeconds,
    containers: spec.containers.map(complete),
    initContainers: spec.initContainers?.length ? spec.initContainers.map(complete) : undefined,
  });
}
