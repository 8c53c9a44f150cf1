// When do SIGTERM and SIGKILL come, and how do preStop and the grace period add up?
import { type Micros, SECOND } from '../../kernel/time.ts';
import { isDeleting, probeOf, specGraceSeconds } from '../../kubernetes/pods.ts';
import { ADVICE } from '../explain/advice.ts';
import { isEnding } from '../explain/checklist.ts';
import { spanText, timeText } from '../format.ts';
import { KILLED_BY } from '../labels.ts';
import { type ContainerNow, isRunning, type Moment, type PodNow } from '../moment.ts';
import type { Budget, Fact, Finding, Span, SpanKind } from './answer.ts';
import { hookLength, MINIMUM_STOP, plannedBudget, sigkillDue, spentBudget, type Terms } from './budget.ts';
import { type Cause, removalHeard, stopCause } from './causes.ts';
import { endOfProcess, type Instance, newestInstance } from './instances.ts';
import { rejectionAt } from './rejection.ts';
import { SIGTERM_ADVICE, stopFacts } from './stop-facts.ts';
import { factAt, inOrder, listed } from './wording.ts';

interface Stop {
  readonly instance: Instance;
  readonly start: Micros;
  readonly cause?: Cause;
  readonly terms: Terms;
  readonly budget: Budget;
}

const lengthOf = ({ spans }: Budget): Micros => spans.at(-1)?.to ?? 0;
const signalOf = ({ spans }: Budget): Span | undefined => spans.find(({ kind }) => kind === 'sigterm' || kind === 'minimum');

/** The grace period that the kubelet has settled on for the whole pod, or that it would. */
function podGraceSeconds({ history: { run } }: Moment, { history, api, object }: PodNow, time: Micros): number {
  const worker = history.log.last('worker', time);
  if (worker?.state !== 'syncing' && worker?.graceSeconds !== undefined) return worker.graceSeconds;
  const inSpec = specGraceSeconds(object.spec);
  const asked = (history.isStatic ? undefined : (api ?? history.log.last('api', time)?.object)?.metadata.deletionGracePeriodSeconds) ?? inSpec;
  if (run.switches['worker-owns-termination'] !== 'on') return asked;
  return Math.max(1, asked === 0 && run.switches['zero-grace-honoured'] !== 'on' ? inSpec : asked);
}

function termsOf(moment: Moment, pod: PodNow, container: ContainerNow, time: Micros, isWholePod: boolean): Terms {
  const { switches } = moment.history.run;
  const later = pod.containers.slice(pod.containers.indexOf(container) + 1);
  return {
    spec: container.spec,
    grace: podGraceSeconds(moment, pod, time) * SECOND,
    restartsClock: isWholePod && switches['worker-owns-termination'] === 'on' && switches['prestop-counts-against-grace'] !== 'on',
    waitsForOthers:
      isWholePod && container.role === 'sidecar' && later.some((other) => other.role !== 'init' && (isRunning(other) || !isEnding(pod))),
  };
}

function stopOf(moment: Moment, pod: PodNow, container: ContainerNow, time: Micros): Stop | [] {
  const instance = newestInstance(pod.history, container.name, time);
  if (!instance?.stop || instance.stop.t < pod.since) return [];
  const start = instance.stop.t;
  const cause = stopCause(moment.history, pod.history, instance);
  const isWholePod = !cause?.probe && pod.history.log.last('worker', start)?.state !== 'syncing';
  const usual = termsOf(moment, pod, container, start, isWholePod);
  const probeGrace = cause?.probe && probeOf(container.spec, cause.probe.type)?.terminationGracePeriodSeconds;
  const terms = cause?.isOrphan ? { ...usual, grace: SECOND, restartsClock: false, waitsForOthers: false } : probeGrace === undefined ? usual : { ...usual, grace: probeGrace * SECOND };
  return { instance, start, cause, terms, budget: spentBudget(moment.history, instance, start, terms, time) };
}

function planText({ spec, restartsClock }: Terms, budget: Budget): string {
  const { container, grace, spans } = budget;
  const has = (kind: SpanKind): boolean => spans.some((span) => span.kind === kind);
  const signal = signalOf(budget)?.from ?? 0;
  const sleeps = hookLength(spec);
  const rest = restartsClock ? `a full ${spanText(grace)} later` : `when the ${spanText(grace)} are up, but no sooner than ${spanText(MINIMUM_STOP)} after SIGTERM`;
  const hook = sleeps === undefined ? 'its preStop hook runs' : `its preStop hook sleeps ${spanText(sleeps)}`;
  if (has('sidecarTurn'))
    return `${container}: ${has('preStop') ? `${hook}, and ` : ''}as a sidecar it gets SIGTERM once the containers after it have exited. SIGKILL would come ${rest}.`;
  const left = spanText(lengthOf(budget) - signal);
  if (!has('preStop')) return `${container}: SIGTERM would come at once, and SIGKILL ${left} later.`;
  if (sleeps === undefined) return `${container}: ${hook} first, for up to ${spanText(grace)}, and SIGTERM follows it. SIGKILL would come ${rest}.`;
  return sleeps >= grace
    ? `${container}: ${hook}, which uses up the grace period. SIGTERM would come after ${spanText(signal)}, and SIGKILL only ${left} later.`
    : `${container}: ${hook}. SIGTERM would come then, and leave it ${left} before SIGKILL.`;
}

function forecast(moment: Moment, pod: PodNow, containers: readonly ContainerNow[], time: Micros): Finding | undefined {
  const plans = containers.map((container) => {
    const terms = termsOf(moment, pod, container, time, true);
    return { terms, budget: plannedBudget(terms) };
  });
  const [first] = plans;
  if (!first) return undefined;
  const { grace, restartsClock } = first.terms;
  const budgets = plans.map(({ budget }) => budget);
  const hasHook = containers.some(({ spec }) => spec.lifecycle?.preStop);
  const isSqueezed = plans.some(({ terms }) => (hookLength(terms.spec) ?? -1) >= grace);
  const latest = `SIGKILL at the latest ${spanText(Math.max(...budgets.map(lengthOf)))} after the stop begins`;
  return {
    headline: isEnding(pod)
      ? `The kubelet has not begun the stop, so the ${spanText(grace)} of grace are not counting yet. Expect ${latest}.`
      : `${pod.history.isStatic ? 'Removing the manifest' : 'A delete'} would give it ${spanText(grace)} of grace, with ${latest}.`,
    tone: isSqueezed ? 'bad' : isEnding(pod) ? 'stopping' : 'idle',
    pertinence: isEnding(pod) ? 'now' : 'routine',
    facts: plans.map(({ terms, budget }) => ({ text: planText(terms, budget), forecast: true })),
    advice: hasHook && !restartsClock ? ADVICE.preStop : undefined,
    budgets,
  };
}

/** `5 s of preStop + 25 s after SIGTERM`. */
function sumText(budget: Budget): string {
  const words: Partial<Record<SpanKind, string>> = { preStop: 'of preStop', sidecarTurn: 'waiting for its turn', runtime: 'waiting for the runtime' };
  const signal = signalOf(budget);
  return [
    ...budget.spans.flatMap(({ kind, from, to }) => (words[kind] ? `${spanText(to - from)} ${words[kind]}` : [])),
    ...(signal ? [`${spanText(lengthOf(budget) - signal.from)} after SIGTERM`] : []),
  ].join(' + ');
}

function headlineOf({ history }: Moment, { instance, start, budget }: Stop, time: Micros): string {
  const { name, sigterms, sigkill, exit } = instance;
  const [sigterm] = sigterms;
  const grace = `${spanText(budget.grace)} of grace`;
  const sum = sumText(budget);
  if (sigkill ?? exit) {
    const end = sigkill ? `got SIGKILL at ${timeText(sigkill.t)}` : `exited at ${timeText(exit?.t ?? time)}, with no SIGKILL`;
    if (sigkill && sigkill.by !== 'deadline') return `${name} ${end}, before its grace was used up, because ${KILLED_BY[sigkill.by]}.`;
    const used = sum.includes('+') ? `: ${sum}` : '';
    return `${name} ${end}. It had ${grace}, and the stop took ${spanText((endOfProcess(instance) ?? time) - start)}${used}.`;
  }
  if (sigterm) {
    const due = sigkillDue(history, instance, time);
    const next = due === undefined ? 'No SIGKILL is due until the kubelet tries again' : `SIGKILL is due at ${timeText(due)}`;
    return `${name} got SIGTERM at ${timeText(sigterm.t)}. ${next}.`;
  }
  const open = budget.spans.find((span) => span.forecast);
  if (open?.kind !== 'preStop' && open?.kind !== 'sidecarTurn') return `${name} has had no SIGTERM yet: the runtime has not sent it.`;
  const doing = open.kind === 'preStop' ? 'is in its preStop hook' : 'waits for the containers after it';
  return `${name} ${doing}, with ${grace}. SIGTERM is due by ${timeText(start + (signalOf(budget)?.from ?? 0))}, and SIGKILL by ${timeText(start + lengthOf(budget))}.`;
}

/** Where the sum is not the grace period that was asked for, why. */
function arithmeticFacts({ instance, terms, budget }: Stop): Fact[] {
  const { name } = instance;
  const signal = signalOf(budget);
  if (instance.sigterms.length === 0 || !signal) return [];
  if (budget.spans.some(({ kind }) => kind === 'minimum'))
    return [{ text: `${name} had less than ${spanText(MINIMUM_STOP)} of grace left, but SIGKILL never follows SIGTERM sooner than that.` }];
  return terms.restartsClock && budget.spans.some(({ kind }) => kind === 'preStop')
    ? [{ text: 'This kubelet does not take the preStop hook out of the grace period: the whole period begins again at SIGTERM.' }]
    : [];
}

/** Where the deletes and the stop do not match. */
function deleteFacts({ history }: PodNow, { start, budget, cause }: Stop, time: Micros): Fact[] {
  if (cause?.isOrphan) return [];
  const delay = start - (removalHeard(history, start)?.t ?? start);
  const asked = history.log.last('api', start)?.object.metadata.deletionGracePeriodSeconds;
  const end = Math.min(time, start + lengthOf(budget));
  const shorter = history.log
    .upTo('api', end)
    .find(({ t, object }) => t > start && isDeleting(object) && (object.metadata.deletionGracePeriodSeconds ?? 0) < (asked ?? 0));
  const seconds = shorter?.object.metadata.deletionGracePeriodSeconds ?? 0;
  return [
    ...(delay > MINIMUM_STOP ? [{ t: start, text: `The kubelet began the stop, ${spanText(delay)} after it knew that the pod must go. The grace period counts from here.` }] : []),
    ...(asked === 0 && budget.grace > 0 ? [{ text: `The delete asked for no grace, but this kubelet gave ${spanText(budget.grace)}.` }] : []),
    ...factAt(shorter, `A second delete cut the grace period to ${seconds} s. A stop call that is under way keeps its own timer.`),
  ];
}

export function graceFinding(moment: Moment, pod: PodNow, time: Micros): Finding | undefined {
  const stops = pod.containers.flatMap((container) => stopOf(moment, pod, container, time));
  const open = stops.filter(({ budget }) => budget.end === 'due');
  const killed = stops.filter(({ budget }) => budget.end === 'sigkill');
  // The one that decides how long the pod takes: a sidecar only follows the others.
  const [main] = [open, killed, stops]
    .flatMap((some) => some.toSorted((a, b) => Number(a.terms.spec.restartPolicy === 'Always') - Number(b.terms.spec.restartPolicy === 'Always') || lengthOf(b.budget) - lengthOf(a.budget)));
  const running = pod.containers.filter((container) => isRunning(container) && !stops.some(({ instance }) => instance.name === container.name));
  if (!main || (isEnding(pod) && open.length === 0 && running.length > 0)) {
    const isOver = rejectionAt(pod.history, time) !== undefined;
    const toCome = pod.containers.filter((container) => container.role !== 'init' || isRunning(container));
    return isOver ? undefined : forecast(moment, pod, isEnding(pod) ? running : toCome, time);
  }
  const others = (open.length > 0 ? open : killed).filter((stop) => stop !== main).map(({ instance }) => instance.name);
  const also = others.length > 0 ? ` ${open.length > 0 ? 'Also stopping' : 'Also killed'}: ${listed(others)}.` : '';
  const firstStart = Math.min(...stops.map(({ start }) => start));
  const lastEnd = Math.max(...stops.map(({ instance }) => endOfProcess(instance) ?? 0));
  const taken = main.instance.sigterms[0]?.taken ?? 'handled';
  const needsAdvice = main.instance.sigkill?.by === 'deadline' || (main.budget.end === 'due' && taken !== 'handled');
  return {
    headline:
      stops.length > 1 && open.length + killed.length === 0
        ? `All ${stops.length} containers had exited by ${timeText(lastEnd)}, with no SIGKILL. They had ${spanText(main.budget.grace)} of grace between them, and the stop took ${spanText(lastEnd - firstStart)}.`
        : `${headlineOf(moment, main, time)}${also}`,
    tone: open.length > 0 ? 'stopping' : killed.length > 0 ? 'bad' : 'idle',
    pertinence: open.length > 0 ? 'now' : 'past',
    facts: inOrder([
      ...(main.cause?.facts ?? []),
      ...deleteFacts(pod, main, time),
      ...stops.flatMap((stop) => [
        ...(stop.cause?.facts ?? []),
        ...stopFacts(moment.history, pod.history, stop.instance, time),
        ...arithmeticFacts(stop),
      ]),
    ]),
    advice: needsAdvice ? SIGTERM_ADVICE[taken] : undefined,
    budgets: stops.map(({ budget }) => budget),
  };
}
