// Why admission refused a pod, with the figures and with who held what it needed.
import type { EntryOf } from '../../journal/entries.ts';
import { METERED, PRESSURE_CONDITIONS } from '../../kubernetes/node.ts';
import { allContainers, isDeleting, isTerminalPhase } from '../../kubernetes/pods.ts';
import type { Container, Pod } from '../../kubernetes/types.ts';
import { timeText } from '../format.ts';
import type { History, PodHistory } from '../history.ts';
import type { Fact, Finding } from './answer.ts';
import { memoized } from './memoized.ts';
import { restartFacts } from './outages.ts';
import { pressureFacts, shutdownFacts } from './ousters.ts';
import { amountText, factAt, inOrder, listed } from './wording.ts';

const hostPortsOf = ({ ports = [] }: Container): number[] =>
  ports.flatMap(({ hostPort }) => (hostPort ? [hostPort] : []));

/** The pods that admission counted, of those that have a container of some kind. */
function holderFacts(
  history: History,
  { t, id, pod }: EntryOf<'rejected'>,
  what: string,
  holds: (container: Container) => boolean,
): Fact[] {
  const holders = [...history.pods.values()].flatMap((other) => {
    const config = other.log.last('desired', t, (entry) => entry.id < id);
    const state = other.log.last('worker', t, (entry) => entry.id < id)?.state;
    const isActive =
      state === 'syncing'
        ? !isTerminalPhase(other.log.last('status', t)?.status.phase ?? 'Pending')
        : state === 'terminating';
    if (other.uid === pod.uid || !config || config.op === 'REMOVE' || !isActive) return [];
    return allContainers(config.object.spec).some(holds)
      ? { name: other.name, isStopping: isDeleting(config.object) || state === 'terminating' }
      : [];
  });
  const stopping = holders.filter(({ isStopping }) => isStopping).map(({ name }) => name);
  return [
    ...(holders.length > 0 ? [{ text: `${what} held by ${listed(holders.map(({ name }) => name))}.` }] : []),
    ...(stopping.length > 0
      ? [{ text: `A pod keeps its share until it has stopped, and ${listed(stopping)} had not yet.` }]
      : []),
  ];
}

function reasonOf(
  history: History,
  { spec }: Pod,
  entry: EntryOf<'rejected'>,
): { because: string; facts: Fact[] } {
  const [, resource, ...figures] =
    /resource: (\S+), requested: (\d+), used: (\d+), capacity: (\d+)/.exec(entry.message) ?? [];
  const [requested = 0, used = 0, capacity = 0] = figures.map(Number);
  if (resource === 'pods')
    return {
      because: `the node was full, with ${used} of ${capacity} pods`,
      facts: holderFacts(history, entry, 'The places were', () => true),
    };
  if (resource !== undefined) {
    const text = (amount: number): string => amountText(resource, amount);
    const room =
      used > 0
        ? `only ${text(Math.max(0, capacity - used))} of the node's ${text(capacity)} was not yet requested`
        : `the node has only ${text(capacity)}`;
    return {
      because: `it requests ${text(requested)} of ${resource}, and ${room}`,
      facts: [
        ...holderFacts(
          history,
          entry,
          `The other ${text(used)} was`,
          ({ resources }) => resources?.requests?.[resource] !== undefined,
        ),
        { text: 'Admission adds up requests. What the pods really use does not count.' },
      ],
    };
  }
  if (entry.reason === 'NodePorts') {
    const ports = allContainers(spec).flatMap(hostPortsOf);
    return {
      because: `${ports.length > 1 ? 'one of its host ports' : 'its host port'} ${listed(ports.map(String))} was taken`,
      facts: holderFacts(history, entry, 'The port was', (other) =>
        hostPortsOf(other).some((port) => ports.includes(port)),
      ),
    };
  }
  if (entry.reason === 'NodeAffinity') {
    const unmet = Object.entries(spec.nodeSelector ?? {}).filter(
      ([key, value]) => history.run.node.labels[key] !== value,
    );
    const pairs = (labels: [string, string][]): string[] => labels.map(([key, value]) => `${key}=${value}`);
    return {
      because:
        unmet.length > 0
          ? `its nodeSelector asks for ${listed(pairs(unmet))}, which the node lacks`
          : 'the node does not match its required node affinity',
      facts: [
        { text: "The node's labels:", detail: pairs(Object.entries(history.run.node.labels)).join(', ') },
      ],
    };
  }
  if (entry.reason === 'Evicted') {
    const short = METERED.filter((metered) => entry.message.includes(PRESSURE_CONDITIONS[metered]));
    const whom = short.includes('ephemeral-storage')
      ? 'every pod that is not critical'
      : 'pods that request no cpu or memory';
    return {
      because: `the node had ${listed(short.map((metered) => PRESSURE_CONDITIONS[metered]))}, which keeps out ${whom}`,
      facts: short.flatMap((metered) => pressureFacts(history, metered, entry.t)),
    };
  }
  if (entry.reason === 'NodeShutdown')
    return { because: 'the node was shutting down', facts: shutdownFacts(history, entry.t) };
  if (entry.reason === 'TaintToleration') {
    const taints = history.run.node.taints
      .filter(({ effect }) => effect === 'NoExecute')
      .map(({ key }) => key);
    return {
      because: `it does not tolerate ${taints.length > 1 ? "all of the node's NoExecute taints" : "the node's NoExecute taint"}, ${listed(taints)}`,
      facts: [],
    };
  }
  if (entry.message.includes('pods to preempt'))
    return { because: 'it would not fit even if every pod that it may preempt were stopped', facts: [] };
  if (entry.reason.startsWith('PodOS'))
    return { because: 'it asks for another operating system than Linux', facts: [] };
  return { because: `the kubelet refused it with ${entry.reason}`, facts: [] };
}

export const rejectionFinding = memoized(
  (entry: EntryOf<'rejected'>, history: History, pod: PodHistory): Finding => {
    const { because, facts } = reasonOf(
      history,
      pod.log.last('desired', entry.t)?.object ?? pod.first,
      entry,
    );
    const wasRunning = pod.log.last('worker', entry.t)?.lost ?? false;
    return {
      headline: `Rejected at ${timeText(entry.t)}${wasRunning ? ' by a restarted kubelet, which admits every pod again' : ''}: ${because}.`,
      tone: 'bad',
      pertinence: 'now',
      facts: inOrder([
        ...(wasRunning ? restartFacts(history, pod.appearedAt, entry.t) : []),
        ...factAt(entry, `The kubelet refused the pod, with the reason ${entry.reason}.`, entry.message),
        ...facts,
      ]),
      advice:
        'A rejected pod is Failed for good, even once the cause is gone. Only a new pod gets another try.',
    };
  },
);
