// What a pod is waiting for, read from the waits and calls that are open and from what the API server holds.
import type { EntryOf, SigtermTaken } from '../../journal/entries.ts';
import type { Micros } from '../../kernel/time.ts';
import { conditionOf, isDeleting, isTerminalPhase } from '../../kubernetes/pods.ts';
import { isRunning, type Moment, type PodNow, wasDelivered } from '../moment.ts';
import { ADVICE } from './advice.ts';
import { nodeBlockers, verdictOn } from './node-blockers.ts';

/** The checklist item that a blocker holds up. */
export type Stage =
  | 'seen'
  | 'name'
  | 'sandbox'
  | 'ready'
  | 'report'
  | 'delete'
  | 'finalizers'
  | `container ${string}`
  | `volume ${string}`;

export interface Blocker {
  readonly stage?: Stage;
  /** Completes "because ...". */
  readonly because: string;
  /** For a card. */
  readonly short: string;
  /** An error, word for word. */
  readonly detail?: string;
  /** Waiting alone will not help, or something has failed. */
  readonly trouble?: boolean;
  /** The first of these that lies ahead is counted down. */
  readonly timers?: readonly Timer[];
  readonly advice?: string;
}

export interface Timer {
  readonly label: string;
  readonly from: Micros;
  readonly at: Micros;
}

const timer = (label: string, { t, deadline }: { t: Micros; deadline?: Micros }): Timer[] =>
  deadline === undefined ? [] : [{ label, from: t, at: deadline }];

function stageOf(pod: PodNow, { call, container, image }: EntryOf<'call'>): Stage | undefined {
  if (call.endsWith('Sandbox')) return 'sandbox';
  const name =
    container ??
    pod.containers.find((other) => !isRunning(other) && image?.startsWith(other.spec.image))?.name;
  return name === undefined ? undefined : `container ${name}`;
}

function stopBlocker(pod: PodNow, name: string): Blocker {
  const { sigterm, instance } = pod.containers.find((container) => container.name === name) ?? {};
  if (!sigterm) return { because: `the runtime is stopping ${name}`, short: `stopping ${name}` };
  const timers = timer('SIGKILL', { t: sigterm.t, deadline: sigterm.killAt });
  const reasons: Record<SigtermTaken, Omit<Blocker, 'timers'>> = {
    handled: {
      because: `${name} has not exited since SIGTERM`,
      short: 'waits for the exit',
      advice: ADVICE.sigterm,
    },
    ignored: {
      because: `${name} ignores SIGTERM`,
      short: 'SIGTERM ignored',
      trouble: true,
      advice: ADVICE.sigterm,
    },
    noHandler: {
      because: `PID 1 of ${name} has no handler for SIGTERM, and so never sees it`,
      short: 'SIGTERM is lost',
      trouble: true,
      advice: ADVICE.noHandler,
    },
    deferred: {
      because: `the shell of ${name} runs its trap only when its foreground command ends`,
      short: 'trap is deferred',
      advice: ADVICE.deferred,
    },
  };
  const blocker = { ...reasons[sigterm.taken ?? 'handled'], timers };
  if (pod.worker !== 'syncing') return blocker;
  const probe = pod.history.log.last(
    'probe',
    sigterm.t,
    ({ container, type, outcome, streak, threshold, t }) =>
      container === name &&
      type !== 'readiness' &&
      outcome === 'failed' &&
      streak >= threshold &&
      t >= (instance?.t ?? 0),
  );
  const because = probe ? `${name} failed its ${probe.type} probe, and is being killed` : blocker.because;
  return { ...blocker, because, detail: probe?.output, trouble: blocker.trouble ?? probe !== undefined };
}

function callBlocker(pod: PodNow, entry: EntryOf<'call'>): Blocker | undefined {
  const { call, container = '', image = '' } = entry;
  switch (call) {
    case 'RunPodSandbox':
      return { because: 'the runtime is creating its sandbox', short: 'creating sandbox' };
    case 'PullImage': {
      const advice = pod.worker === 'syncing' ? undefined : ADVICE.pullDuringDelete;
      return { because: `image ${image} is being pulled`, short: 'pulling the image', advice };
    }
    case 'CreateContainer':
    case 'StartContainer':
      return { because: `the runtime is starting ${container}`, short: `starting ${container}` };
    case 'StopContainer':
      return stopBlocker(pod, container);
    case 'StopPodSandbox':
      return { because: 'its sandbox and network are being torn down', short: 'stopping sandbox' };
    default:
      return undefined;
  }
}

function volumeBlockers({ volumes }: PodNow, verb: 'mount' | 'unmount'): Blocker[] {
  const pending = volumes.filter(({ state }) => state !== `${verb}ed`);
  if (pending.length === 0)
    return [{ because: 'it is waiting for the volume manager', short: 'waits for volumes' }];
  return pending.map(({ name, failure, t }) => {
    const stage = `volume ${name}` as const;
    if (!failure) return { stage, because: `volume ${name} is being ${verb}ed`, short: `${verb}ing ${name}` };
    const timers = timer('next try', { t, deadline: failure.retryAt });
    return {
      stage,
      because: `volume ${name} will not ${verb}`,
      short: `${verb} fails`,
      detail: failure.error,
      trouble: true,
      timers,
      advice: ADVICE[verb],
    };
  });
}

function retryBlocker({ history, t }: Moment, pod: PodNow, entry: EntryOf<'wait'>, error: string): Blocker {
  // Housekeeping, not the retry queue, drives a pod that is no longer desired.
  const timers = pod.desired ? timer('next try', entry) : [];
  const failed = pod.history.log.last(
    'call',
    t,
    (call) => call.volume === undefined && error.includes(history.errorOf(call) ?? '\0'),
  );
  if (!failed)
    return { because: 'its last sync failed', short: 'sync failed', detail: error, trouble: true, timers };
  const advice = failed.call.startsWith('Stop') ? ADVICE.stopFails : undefined;
  const detail = history.errorOf(failed);
  return {
    stage: stageOf(pod, failed),
    because: `${failed.call} fails`,
    short: 'runtime call fails',
    detail,
    trouble: true,
    timers,
    advice,
  };
}

function waitBlockers(moment: Moment, pod: PodNow, entry: EntryOf<'wait'>): Blocker | Blocker[] {
  const { wait } = entry;
  const stage = 'container' in wait ? (`container ${wait.container}` as const) : undefined;
  const retry = pod.waits.find((other) => other.wait.reason === 'retry');
  const backingOff = {
    stage,
    trouble: true,
    timers: [...timer('back-off ends', entry), ...(retry ? timer('next sync', retry) : [])],
  };
  switch (wait.reason) {
    case 'mount':
    case 'unmount':
      return volumeBlockers(pod, wait.reason);
    case 'staticName': {
      const holder = moment.history.pods.get(wait.holderUid ?? '');
      const isHeld = moment.pods.some(
        ({ history, worker }) => history === holder && worker !== 'finished' && worker !== 'forgotten',
      );
      const because = isHeld
        ? `${holder?.label ?? ''} still holds the name`
        : 'it has not yet looked again whether its name is free';
      return {
        stage: 'name',
        because,
        short: 'waits for its name',
        timers: timer('next look', entry),
        advice: ADVICE.staticName,
      };
    }
    case 'pullQueue':
      return {
        because: `another pull is ahead of ${wait.image}`,
        short: 'queued for a pull',
        advice: ADVICE.pullQueue,
      };
    case 'crashBackOff':
      return {
        ...backingOff,
        because: `${wait.container} keeps exiting, so its restart is backing off`,
        short: 'crash back-off',
        advice: ADVICE.crashBackOff,
      };
    case 'pullBackOff': {
      const pull = pod.history.log.last('call', moment.t, ({ call }) => call === 'PullImage');
      return {
        ...backingOff,
        because: `the image of ${wait.container} cannot be pulled`,
        short: 'pull back-off',
        detail: pull && moment.history.errorOf(pull),
      };
    }
    case 'postStart':
      return {
        stage,
        because: `the postStart hook of ${wait.container} is running`,
        short: 'postStart hook',
        advice: ADVICE.postStart,
      };
    case 'preStop':
      return {
        stage,
        because: `the preStop hook of ${wait.container} is running`,
        short: 'preStop hook',
        timers: timer('grace ends', entry),
        advice: ADVICE.preStop,
      };
    case 'sidecarTurn':
      return {
        stage,
        because: `sidecar ${wait.container} stops after the others`,
        short: 'sidecar waits',
        timers: timer('grace ends', entry),
      };
    case 'retry':
      return pod.waits.some((other) => other.wait.reason.endsWith('BackOff'))
        ? []
        : retryBlocker(moment, pod, entry, wait.error);
    case 'preemption':
      return {
        because: `the kubelet is stopping ${wait.victim} to make room for it`,
        short: 'preempts a pod',
        timers: timer('stops waiting', entry),
        advice: ADVICE.preempting,
      };
    case 'podKiller':
      return { because: 'the pod killer is stopping it, apart from its worker', short: 'being killed' };
    case 'rateLimit':
      return {
        stage: 'report',
        because: "a request about it is queued behind the API client's rate limit",
        short: 'rate limited',
        timers: timer('its turn', entry),
      };
    case 'relist':
      return {
        because: 'its worker is waiting for the next listing of the runtime',
        short: 'waits for PLEG',
      };
  }
}

/** Between the API server and the kubelet, in either direction. */
function linkBlockers(
  { apiReachable }: Moment,
  { api, desired, history, write, cached, worker }: PodNow,
): Blocker[] {
  const unreachable = {
    because: 'the kubelet cannot reach the API server',
    short: 'API unreachable',
    trouble: true,
    advice: ADVICE.outage,
  };
  const isUnheard = api
    ? !desired || (isDeleting(api) && !isDeleting(desired))
    : desired && worker === 'syncing';
  if (!history.isStatic && isUnheard) {
    return [
      {
        stage: 'seen',
        ...(apiReachable
          ? { because: "the kubelet's watch has not brought the news yet", short: 'not heard yet' }
          : unreachable),
      },
    ];
  }
  if (!api || !cached || !write || wasDelivered(write)) return [];
  const because = 'a failed status write is repeated only with the next status or full sync';
  return [
    {
      stage: 'report',
      ...(apiReachable
        ? { because, short: 'status unsent', detail: write.error, advice: ADVICE.outage }
        : unreachable),
    },
  ];
}

function finalizerBlockers({ api }: PodNow): Blocker[] {
  const finalizers = api?.metadata.finalizers ?? [];
  if (finalizers.length === 0 || api?.metadata.deletionGracePeriodSeconds !== 0) return [];
  return [
    {
      stage: 'finalizers',
      because: `finalizer ${finalizers.join(', ')} holds it`,
      short: 'finalizer',
      trouble: true,
      advice: ADVICE.finalizer,
    },
  ];
}

function readinessBlockers({ worker, cached, probes, containers }: PodNow): Blocker[] {
  if (worker !== 'syncing' || !cached || isTerminalPhase(cached.status.phase)) return [];
  const failing = probes
    .filter(({ outcome }) => outcome === 'failed')
    .map(({ container, type, streak, threshold, output }) => ({
      stage: 'ready' as const,
      because: `the ${type} probe of ${container} is failing`,
      short: `${type} ${Math.min(streak, threshold)} of ${threshold}`,
      detail: output,
      trouble: type !== 'startup',
    }));
  const init = containers.find((container) => container.role === 'init' && isRunning(container));
  if (init)
    return [
      ...failing,
      {
        stage: `container ${init.name}`,
        because: `init container ${init.name} has not finished`,
        short: 'initializing',
      },
    ];
  const ready = conditionOf(cached.status, 'Ready');
  if (ready?.reason !== 'ReadinessGatesNotReady') return failing;
  return [
    ...failing,
    {
      stage: 'ready',
      because: 'a readiness gate is not met',
      short: 'readiness gate',
      detail: ready.message,
    },
  ];
}

/** The one that says most comes first. */
export function blockersOf(moment: Moment, pod: PodNow): Blocker[] {
  const waits = pod.waits.toSorted(
    (a, b) => Number(a.wait.reason === 'sidecarTurn') - Number(b.wait.reason === 'sidecarTurn'),
  );
  const isRoutine = ({ wait }: EntryOf<'wait'>): boolean =>
    wait.reason === 'relist' || wait.reason === 'podKiller';
  const fromWaits = (entries: EntryOf<'wait'>[]): Blocker[] =>
    entries.flatMap((entry) => waitBlockers(moment, pod, entry));
  const verdict = verdictOn(pod);
  return [
    ...nodeBlockers(moment, pod),
    ...pod.calls.flatMap((call) => {
      const blocker = callBlocker(pod, call);
      return blocker ? { ...blocker, stage: stageOf(pod, call) } : [];
    }),
    ...fromWaits(waits.filter((entry) => !isRoutine(entry))),
    ...linkBlockers(moment, pod),
    ...finalizerBlockers(pod),
    ...readinessBlockers(pod),
    ...fromWaits(waits.filter(isRoutine)),
    ...(verdict ? [verdict] : []),
  ];
}
