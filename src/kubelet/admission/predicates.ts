// Models pkg/kubelet/lifecycle/predicate.go: does a pod fit on this node, beside the others?
import { type Allocatable, NODE_LABELS } from '../../kubernetes/node.ts';
import { isSidecar, NODE_NAME, sidecarsOf } from '../../kubernetes/pods.ts';
import { resourceAmount } from '../../kubernetes/quantity.ts';
import type {
  Container,
  ContainerPort,
  NodeRequirement,
  NodeSelectorTerm,
  PodSpec,
  StringMap,
} from '../../kubernetes/types.ts';

export interface Rejection {
  readonly reason: string;
  readonly message: string;
}

const RESOURCES = ['pods', 'cpu', 'memory'] as const;
const ANY_ADDRESS = '0.0.0.0';

const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0);

/** The most that the pod needs at one time: an init container runs beside the sidecars before it only. */
export function requestOf(spec: PodSpec, resource: keyof Allocatable): number {
  if (resource === 'pods') return 1;
  const amountOf = ({ resources }: Container): number =>
    resourceAmount(resource, resources?.requests?.[resource]);
  let sidecars = 0;
  let peak = 0;
  for (const init of spec.initContainers ?? []) {
    peak = Math.max(peak, sidecars + amountOf(init));
    if (isSidecar(init)) sidecars += amountOf(init);
  }
  return (
    Math.max(peak, sidecars + sum(spec.containers.map(amountOf))) +
    resourceAmount(resource, spec.overhead?.[resource])
  );
}

function shortage(
  spec: PodSpec,
  others: readonly PodSpec[],
  allocatable: Allocatable,
): Rejection | undefined {
  for (const resource of RESOURCES) {
    const requested = requestOf(spec, resource);
    if (requested === 0) continue;
    const used = sum(others.map((other) => requestOf(other, resource)));
    if (used + requested <= allocatable[resource]) continue;
    return {
      reason: `OutOf${resource}`,
      message: `Node didn't have enough resource: ${resource}, requested: ${requested}, used: ${used}, capacity: ${allocatable[resource]}`,
    };
  }
  return undefined;
}

function meets(facts: StringMap, { key, operator, values = [] }: NodeRequirement): boolean {
  const value = Object.hasOwn(facts, key) ? facts[key] : undefined;
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  if (operator === 'Gt') return Number(value) > Number(values[0]);
  if (operator === 'Lt') return Number(value) < Number(values[0]);
  if (operator === 'In' || operator === 'NotIn') return values.includes(value) === (operator === 'In');
  return operator === 'Exists';
}

/** An empty term matches no node. */
const matchesTerm = ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): boolean =>
  matchExpressions.length + matchFields.length > 0 &&
  matchExpressions.every((requirement) => meets(NODE_LABELS, requirement)) &&
  matchFields.every((requirement) => meets({ 'metadata.name': NODE_NAME }, requirement));

function matchesNode({ nodeSelector = {}, affinity }: PodSpec): boolean {
  const terms = affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  return (
    Object.entries(nodeSelector).every(([key, value]) => NODE_LABELS[key] === value) &&
    (terms?.some(matchesTerm) ?? true)
  );
}

const hostPortsOf = (spec: PodSpec): ContainerPort[] =>
  [...sidecarsOf(spec), ...spec.containers].flatMap(({ ports = [] }) =>
    ports.filter(({ hostPort }) => hostPort),
  );

function clash(a: ContainerPort, b: ContainerPort): boolean {
  const addresses = [a, b].map(({ hostIP = '' }) => (hostIP === '' ? ANY_ADDRESS : hostIP));
  return (
    a.hostPort === b.hostPort &&
    (a.protocol ?? 'TCP') === (b.protocol ?? 'TCP') &&
    (addresses.includes(ANY_ADDRESS) || addresses[0] === addresses[1])
  );
}

const failed = (reason: string, why: string): Rejection => ({
  reason,
  message: `Predicate ${reason} failed: node(s) ${why}`,
});

/** The first check that fails decides. */
export function rejectionOf(
  spec: PodSpec,
  others: readonly PodSpec[],
  allocatable: Allocatable,
): Rejection | undefined {
  if (spec.os && spec.os.name !== NODE_LABELS['kubernetes.io/os'])
    return {
      reason: 'PodOSNotSupported',
      message: "Failed to admit pod as the OS field doesn't match node OS",
    };
  const lacking = shortage(spec, others, allocatable);
  if (lacking) return lacking;
  if (!matchesNode(spec)) return failed('NodeAffinity', "didn't match Pod's node affinity/selector");
  const isTaken = (port: ContainerPort): boolean =>
    others.flatMap(hostPortsOf).some((taken) => clash(port, taken));
  if (hostPortsOf(spec).some(isTaken))
    return failed('NodePorts', "didn't have free ports for the requested pod ports");
  return undefined;
}
