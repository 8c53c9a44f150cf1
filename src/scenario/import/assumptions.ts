// Manifests say nothing of the world around them. This fills it in, and lists what it assumed.
import type { Behavior } from '../../adapters/process/behavior.ts';
import { formatDuration, HOUR, SECOND } from '../../kernel/time.ts';
import type { Allocatable } from '../../kubernetes/node.ts';
import { allContainers, displayName, PROBE_TYPES, probeOf } from '../../kubernetes/pods.ts';
import type { DataObject, PodManifest } from '../../kubernetes/types.ts';
import type { Action, Note, Step } from '../scenario.ts';
import {
  asWritten,
  type Assume,
  onFittingNode,
  roomFor,
  withoutPortClashes,
  withPassingProbes,
} from './fitting.ts';
import {
  type BehaviorOf,
  runsFrom,
  runsToEnd,
  scriptSeconds,
  startSeconds,
  surelyGetsThere,
} from './forecast.ts';
import { type Imported, isPod } from './importer.ts';
import { someOf } from './objects.ts';
import { emptyValues, referencesOf } from './references.ts';

const LINGER = 3 * SECOND;
const FINALIZING = 5 * SECOND;
const FINISHES: Behavior = { exit: { after: 2 * SECOND, code: 0, oom: false } };
/** A script that sleeps for longer than this is not waited for. */
const LONGEST_SCRIPT_SECONDS = 300;
const PATIENCE_SECONDS = 20;

/** Each is on unless a scenario's `assume` turns it off. */
export interface Assumptions {
  readonly node?: boolean;
  readonly objects?: boolean;
  readonly readinessGates?: boolean;
  readonly deletion?: boolean;
}

export interface Setting {
  readonly assume: Assumptions;
  readonly allocatable: Allocatable;
  readonly behaviors: ReadonlyMap<string, Behavior>;
  /** The scenario has missing images or a node of its own, which may keep any pod from starting. */
  readonly mayInterfere: boolean;
}

export interface Surroundings {
  readonly steps: Step[];
  readonly notes: Note[];
  readonly allocatable: Allocatable;
  readonly behaviors: Map<string, Behavior>;
}

type PastedPod = Imported<PodManifest>;

const objectId = (kind: string, name: string, namespace: string): string =>
  `${kind} ${displayName({ name, namespace })}`;
const atStart = (action: Action, line: number): Step => ({ line, delay: 0, action });

const behaviorsIn =
  ({ metadata }: PodManifest, behaviors: ReadonlyMap<string, Behavior>): BehaviorOf =>
  ({ name }) =>
    behaviors.get(`${displayName(metadata)}/${name}`) ??
    behaviors.get(`${metadata.name}/${name}`) ??
    behaviors.get(name);

class Assumer {
  readonly behaviors: Map<string, Behavior>;
  readonly invented = new Map<string, Imported<DataObject>>();
  private readonly given: ReadonlyMap<string, DataObject>;
  private readonly made = new Map<string, { subjects: string[]; line: number }>();

  constructor(
    private readonly setting: Setting,
    objects: readonly DataObject[],
  ) {
    this.behaviors = new Map(setting.behaviors);
    this.given = new Map(
      objects.map((object) => [
        objectId(object.kind, object.metadata.name, object.metadata.namespace),
        object,
      ]),
    );
  }

  get notes(): Note[] {
    return [...this.made].map(([text, { subjects, line }]) => ({
      assumed: true,
      text: `${text}: ${someOf(subjects)}.`,
      line,
    }));
  }

  readonly assume: Assume = (text, subject, line) => {
    const entry = this.made.get(text) ?? { subjects: [], line };
    entry.subjects.push(subject);
    this.made.set(text, entry);
  };

  inventObjects({ manifest: { metadata, spec }, line }: PastedPod): void {
    const { namespace } = metadata;
    for (const { kind, name, keys } of referencesOf(spec)) {
      const id = objectId(kind, name, namespace);
      if (this.given.has(id)) continue;
      const data = { ...this.invented.get(id)?.manifest.data, ...emptyValues(keys) };
      this.invented.set(id, { manifest: { kind, metadata: { name, namespace }, data }, line, isJob: false });
      this.assume('These exist, with empty values', id, line);
    }
  }

  inventBehaviors({ manifest, line, isJob }: PastedPod): void {
    const { metadata, spec } = manifest;
    const unknownVolumes = referencesOf(spec).flatMap(({ kind, name, volume }) =>
      volume !== undefined && this.invented.has(objectId(kind, name, metadata.namespace))
        ? { name: volume }
        : [],
    );
    for (const container of allContainers(spec)) {
      const key = `${displayName(metadata)}/${container.name}`;
      const written = behaviorsIn(manifest, this.setting.behaviors)(container);
      if (runsToEnd(spec, container, isJob)) {
        if (written || (scriptSeconds(container) ?? Infinity) <= LONGEST_SCRIPT_SECONDS) continue;
        this.behaviors.set(key, FINISHES);
        this.assume(
          'Init and Job containers finish after 2 s with exit code 0, whatever their command',
          container.name,
          line,
        );
      } else if (!written && runsFrom(container, unknownVolumes)) {
        this.behaviors.set(key, {});
        this.assume(
          'A command that uses a file which was not pasted runs until it is stopped',
          container.name,
          line,
        );
      } else if (!written && PROBE_TYPES.some((type) => probeOf(container, type))) {
        this.assume("An image's own program passes its probes from the start", container.name, line);
      }
    }
  }

  gateSteps({ manifest: { metadata: pod, spec }, line }: PastedPod): Step[] {
    return (spec.readinessGates ?? []).map(({ conditionType: type }) => {
      this.assume('Readiness gates are open from the start', type, line);
      return atStart({ verb: 'setCondition', pod, type, status: 'True' }, line);
    });
  }

  deletionSteps({ manifest, line, isJob }: PastedPod, podCount: number): Step[] {
    const { metadata, spec } = manifest;
    const pod = { name: metadata.name, namespace: metadata.namespace };
    const behaviorOf = behaviorsIn(manifest, this.behaviors);
    const ends =
      isJob ||
      ((spec.restartPolicy ?? 'Always') !== 'Always' &&
        spec.containers.every((app) =>
          behaviorOf(app)
            ? behaviorOf(app)?.exit
            : (scriptSeconds(app) ?? Infinity) <= LONGEST_SCRIPT_SECONDS,
        ));
    const action: Action = { verb: 'delete', pod };
    const steps: Step[] = [{ line, delay: LINGER, when: { pod, is: ends ? 'done' : 'ready' }, action }];
    if (this.setting.mayInterfere || this.lacksKey(manifest) || !surelyGetsThere(spec, ends, behaviorOf)) {
      const seconds =
        Math.ceil((PATIENCE_SECONDS + podCount + startSeconds(spec, ends, behaviorOf)) / 10) * 10;
      const delay = Math.min(seconds * SECOND, HOUR);
      steps.push({ line, delay, onlyIfPresent: pod, action });
      this.assume(
        'A pod that may never be ready or done is deleted at a set time too, if it is still there',
        `${displayName(pod)} at ${formatDuration(delay)}`,
        line,
      );
    }
    for (const finalizer of metadata.finalizers ?? [])
      this.assume('Finalizers are removed 5 s after their pod is done', finalizer, line);
    if (metadata.finalizers?.length) {
      const merge = { metadata: { finalizers: null } };
      steps.push({
        line,
        delay: FINALIZING,
        when: { pod, is: 'done' },
        action: { verb: 'patch', pod, merge },
      });
    }
    return steps;
  }

  private lacksKey({ metadata, spec }: PodManifest): boolean {
    return referencesOf(spec).some(({ kind, name, keys }) => {
      const data = this.given.get(objectId(kind, name, metadata.namespace))?.data;
      return data && keys.some((key) => !Object.hasOwn(data, key));
    });
  }
}

const describeNode = ({ pods, cpu, memory }: Allocatable): string =>
  `${pods} pods, ${cpu / 1000} CPUs and ${Number((memory / 2 ** 30).toFixed(1))} GiB of memory`;

export function surround(imported: readonly Imported[], setting: Setting): Surroundings {
  const { node = true, objects = true, readinessGates = true, deletion = true } = setting.assume;
  const data = imported.filter((item): item is Imported<DataObject> => !isPod(item));
  const assumer = new Assumer(
    setting,
    data.map(({ manifest }) => manifest),
  );
  const { assume } = assumer;
  let pods = imported.filter(isPod).map((pod) => ({ ...pod, manifest: asWritten(pod, assume) }));
  if (node)
    pods = withoutPortClashes(pods, assume).map((pod) => ({ ...pod, manifest: onFittingNode(pod, assume) }));
  const allocatable = node ? roomFor(pods, setting.allocatable) : setting.allocatable;
  if (objects) for (const pod of pods) assumer.inventObjects(pod);
  for (const pod of pods) assumer.inventBehaviors(pod);
  pods = pods.map((pod) => ({
    ...pod,
    manifest: withPassingProbes(pod, behaviorsIn(pod.manifest, assumer.behaviors), assume),
  }));
  const steps = [
    ...[...data, ...assumer.invented.values(), ...pods].map(({ manifest, line }) =>
      atStart({ verb: 'apply', manifest }, line),
    ),
    ...(readinessGates ? pods.flatMap((pod) => assumer.gateSteps(pod)) : []),
    ...(deletion ? pods.flatMap((pod) => assumer.deletionSteps(pod, pods.length)) : []),
  ];
  const general = [
    `The manifests are applied at 0 s${deletion ? ', and each pod is deleted 3 s after it is ready or done' : ''}.`,
    ...(node ? [`The node is big enough: it has room for ${describeNode(allocatable)}.`] : []),
  ];
  const notes = [...general.map((text): Note => ({ assumed: true, text })), ...assumer.notes];
  return { steps, notes, allocatable, behaviors: assumer.behaviors };
}
