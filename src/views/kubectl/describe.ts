// `kubectl describe pod`, with the fields that matter to the lifecycle.
import type { EntryOf } from '../../journal/entries.ts';
import { type Micros, SECOND } from '../../kernel/time.ts';
import { probeTiming } from '../../kubernetes/defaults.ts';
import {
  conditionOf,
  containerStatusOf,
  isTerminalPhase,
  MIRROR_ANNOTATION,
  probeOf,
} from '../../kubernetes/pods.ts';
import type {
  Container,
  ContainerState,
  Pod,
  Probe,
  ResourceList,
  StringMap,
} from '../../kubernetes/types.ts';
import { capitalized } from '../format.ts';
import type { History, Subject } from '../history.ts';
import { apiObjectAt } from '../moment.ts';
import { notFound } from './manifest.ts';
import { ageText, aligned, dateText, onRunClock } from './text.ts';

/** A label and its value. One without a value is left out. */
type Field = readonly [string, string | number | undefined];

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
const date = (time: Micros | undefined): string | undefined =>
  time === undefined ? undefined : dateText(onRunClock(time));
const fieldLines = (fields: readonly Field[]): string[] =>
  aligned(
    fields.flatMap(([label, value]) => (value === undefined ? [] : [[label && `${label}:`, String(value)]])),
    2,
  );

function mapFields(label: string, map: StringMap | undefined): Field[] {
  const pairs = Object.entries(map ?? {})
    .map((pair) => pair.join('='))
    .sort();
  return pairs.length > 0
    ? pairs.map((pair, index) => [index === 0 ? label : '', pair])
    : [[label, '<none>']];
}

function stateFields(label: string, { running, terminated, waiting }: ContainerState): Field[] {
  if (running)
    return [
      [label, 'Running'],
      ['  Started', date(running.startedAt)],
    ];
  if (!terminated)
    return [
      [label, 'Waiting'],
      ['  Reason', waiting?.reason],
    ];
  return [
    [label, 'Terminated'],
    ['  Reason', terminated.reason],
    ['  Message', terminated.message],
    ['  Exit Code', terminated.exitCode],
    ['  Started', date(terminated.startedAt)],
    ['  Finished', date(terminated.finishedAt)],
  ];
}

function probeText(probe: Probe): string {
  const { exec, httpGet, tcpSocket, grpc } = probe;
  const timing = probeTiming(probe);
  const action = exec
    ? `exec [${exec.command.join(' ')}]`
    : httpGet
      ? `http-get http://:${httpGet.port}${httpGet.path ?? '/'}`
      : tcpSocket
        ? `tcp-socket :${tcpSocket.port}`
        : `grpc <pod>:${grpc?.port ?? ''}`;
  return `${action} delay=${timing.initialDelaySeconds}s timeout=${timing.timeoutSeconds}s period=${timing.periodSeconds}s #success=${timing.successThreshold} #failure=${timing.failureThreshold}`;
}

const resourceFields = (label: string, list: ResourceList | undefined): Field[] =>
  list ? [[label, ''], ...Object.entries(list).map(([name, amount]): Field => [`  ${name}`, amount])] : [];

function containerLines(pod: Pod, container: Container): string[] {
  const status = containerStatusOf(pod.status, container.name);
  const statusFields: Field[] = status
    ? [
        ...stateFields('State', status.state),
        ...(status.lastState.terminated ? stateFields('Last State', status.lastState) : []),
        ['Ready', status.ready ? 'True' : 'False'],
        ['Restart Count', status.restartCount],
      ]
    : [];
  const probes = (['liveness', 'readiness', 'startup'] as const).map((type): Field => {
    const probe = probeOf(container, type);
    return [capitalized(type), probe && probeText(probe)];
  });
  const { limits, requests } = container.resources ?? {};
  return [
    `${container.name}:`,
    ...indented(
      fieldLines([
        ['Image', container.image],
        ...statusFields,
        ...resourceFields('Limits', limits),
        ...resourceFields('Requests', requests),
        ...probes,
      ]),
    ),
  ];
}

/** A repeated event is counted, and moves to its latest time. */
function eventLines({ log }: Subject, { metadata }: Pod, time: Micros): string[] {
  const series = new Map<string, { first: Micros; last: EntryOf<'event'>; count: number }>();
  // A static pod's events carry its own UID, which its mirror has in an annotation.
  const uid = metadata.annotations?.[MIRROR_ANNOTATION] ?? metadata.uid;
  for (const last of log.upTo('event', time)) {
    if (last.pod.uid !== uid) continue;
    const key = JSON.stringify(last.event);
    const { first = last.t, count = 0 } = series.get(key) ?? {};
    series.delete(key);
    series.set(key, { first, last, count: count + 1 });
  }
  if (series.size === 0) return ['Events:  <none>'];
  const header = ['Type', 'Reason', 'Age', 'From', 'Message'];
  const rows = [...series.values()].map(({ first, last: { t, event }, count }) => {
    const age = `${ageText(time - t)}${count > 1 ? ` (x${count} over ${ageText(time - first)})` : ''}`;
    return [event.type, event.reason, age, 'kubelet', event.message.trim()];
  });
  return [
    'Events:',
    ...indented(aligned([header, header.map((title) => '-'.repeat(title.length)), ...rows], 2)),
  ];
}

export function describeAt({ run }: History, subject: Subject, time: Micros): string {
  const pod = apiObjectAt(subject, time);
  if (!pod) return notFound(subject);
  const { metadata, spec, status } = pod;
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = metadata;
  const isTerminating =
    deletionTimestamp !== undefined && (run.traits.terminatingHidesOutcome || !isTerminalPhase(status.phase));
  // kubectl counts from deletionTimestamp, which is the end of the grace period, and has no words for a time ahead.
  const lasts =
    isTerminating &&
    (time - deletionTimestamp <= -2 * SECOND ? '<invalid>' : ageText(time - deletionTimestamp));
  const section = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`${title}:`, ...indented(lines)] : [];
  const table = (rows: readonly string[][]): string[] =>
    rows.length > 0 ? aligned([['Type', 'Status'], ...rows], 2) : [];
  const lines = [
    ...fieldLines([
      ['Name', metadata.name],
      ['Namespace', metadata.namespace],
      ['Node', spec.nodeName],
      ['Start Time', date(status.startTime)],
      ...mapFields('Labels', metadata.labels),
      ['Status', lasts ? `Terminating (lasts ${lasts})` : status.phase],
      ['Termination Grace Period', lasts ? `${deletionGracePeriodSeconds}s` : undefined],
      ['Reason', status.reason],
      ['Message', status.message],
      ['IP', status.podIP ?? ''],
    ]),
    ...section(
      'Init Containers',
      (spec.initContainers ?? []).flatMap((container) => containerLines(pod, container)),
    ),
    ...section(
      'Containers',
      spec.containers.flatMap((container) => containerLines(pod, container)),
    ),
    ...section(
      'Readiness Gates',
      table(
        (spec.readinessGates ?? []).map(({ conditionType }) => [
          conditionType,
          conditionOf(status, conditionType)?.status ?? '<none>',
        ]),
      ),
    ),
    ...section(
      'Conditions',
      table((status.conditions ?? []).map((condition) => [condition.type, condition.status])),
    ),
    ...fieldLines([['QoS Class', status.qosClass], ...mapFields('Node-Selectors', spec.nodeSelector)]),
    ...eventLines(subject, pod, time),
  ];
  return `${lines.join('\n')}\n`;
}
