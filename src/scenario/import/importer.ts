// Turns manifests of any kind into the pods, ConfigMaps and Secrets that the API server is given.
import { withDefaults } from '../../kubernetes/defaults.ts';
import { DEFAULT_ALLOCATABLE } from '../../kubernetes/node.ts';
import { allContainers, DEFAULT_NAMESPACE, displayName } from '../../kubernetes/pods.ts';
import type { DataObject, PodManifest, PodSpec } from '../../kubernetes/types.ts';
import { rejectionOf } from '../../kubelet/admission/predicates.ts';
import { MAX_PODS, TOO_MANY_PODS } from '../limits.ts';
import { readManifest } from '../manifests.ts';
import type { Note } from '../scenario.ts';
import {
  dig,
  isSkipped,
  objectsIn,
  ownersOf,
  skippedNote,
  someOf,
  textAt,
  WORKLOAD_KINDS,
  type Written,
  type WrittenObject,
} from './objects.ts';
import { isJobKind, podsOfWorkload } from './workloads.ts';

export interface Imported<Manifest = PodManifest | DataObject> {
  readonly manifest: Manifest;
  readonly line: number;
  /** A Job's containers are meant to finish. */
  readonly isJob: boolean;
}

export const isPod = (item: Imported): item is Imported<PodManifest> => item.manifest.kind === 'Pod';

/** Only what the host-port check reads. */
const portsOnly = (spec: PodSpec): PodSpec => ({
  containers: allContainers(withDefaults(spec)).map(({ name, image, ports }) => ({ name, image, ports })),
});
export const hasHostPort = (spec: PodSpec): boolean => portsClash(spec, [spec]);
export const portsClash = (spec: PodSpec, others: readonly PodSpec[]): boolean =>
  others.some((other) => rejectionOf(portsOnly(spec), [portsOnly(other)], DEFAULT_ALLOCATABLE));

const namespaceOf = (value: unknown): string => {
  const written = textAt(value, 'metadata', 'namespace') ?? '';
  return written === '' ? DEFAULT_NAMESPACE : written;
};
const identity = (value: unknown, kind?: string, name = textAt(value, 'metadata', 'name')): string =>
  [namespaceOf(value), kind, name].join('/');

/** `kubectl get deploy,pods` leaves out the ReplicaSets between them, but those are named after their maker. */
const makersOf = (value: unknown): string[] =>
  ownersOf(value).flatMap((owner) => {
    const [kind, name = ''] = [textAt(owner, 'kind'), textAt(owner, 'name')];
    const maker =
      kind === 'ReplicaSet' ? 'Deployment' : kind === 'Job' && /-\d+$/.test(name) ? 'CronJob' : undefined;
    return [identity(value, kind, name), identity(value, maker, name.replace(/-\w+$/, ''))];
  });

/** One for a whole text, so that its notes are given once and its pods are counted together. */
export class Importer {
  private readonly seen: WrittenObject[] = [];
  private readonly workloads: WrittenObject[] = [];
  private readonly names = new Set<string>();

  constructor(private readonly notes: Note[]) {}

  get hasWorkloads(): boolean {
    return this.workloads.length > 0;
  }

  read(written: readonly Written[]): Imported[] {
    const objects = written.flatMap((item) => objectsIn(item));
    const wanted = objects.filter((object) => !isSkipped(object));
    for (const object of objects) this.seen.push(object);
    const makers = new Set(wanted.flatMap(({ value }) => makersOf(value)));
    const latest = new Map(wanted.map((object) => [identity(object.value, object.kind), object]));
    return wanted.flatMap((object) => {
      const { kind, value, place } = object;
      if (!WORKLOAD_KINDS.includes(kind)) return this.readPlain(object);
      const name = textAt(value, 'metadata', 'name');
      const id = identity(value, kind);
      if (name && latest.get(id) !== object)
        this.notes.push({
          text: `${kind} ${name} is given twice, and the last one counts.`,
          line: place.line,
        });
      else if (name && makers.has(id))
        this.notes.push({
          assumed: true,
          text: `${kind} ${name} adds no pods, since what it made is here too.`,
          line: place.line,
        });
      else return this.readWorkload(object);
      return [];
    });
  }

  closingNotes(): Note[] {
    const [first] = this.workloads;
    const kinds = someOf(this.workloads.map(({ kind }) => kind));
    const text = `No controller runs here (${kinds}): the pods of a template are all created at once, and none is replaced when it ends or is deleted.`;
    return [
      ...(first ? [{ assumed: true, text, line: first.place.line } as const] : []),
      ...skippedNote(this.seen),
    ];
  }

  private readPlain({ value, place }: WrittenObject): Imported {
    const manifest = readManifest(this.withName(value), place, this.notes);
    if (manifest.kind === 'Pod') this.names.add(`${manifest.metadata.namespace}/${manifest.metadata.name}`);
    if (this.names.size > MAX_PODS) throw place.error(TOO_MANY_PODS);
    return {
      manifest,
      line: place.line,
      isJob: ownersOf(value).some((owner) => isJobKind(textAt(owner, 'kind'))),
    };
  }

  private readWorkload(object: WrittenObject): Imported[] {
    this.workloads.push(object);
    const { line } = object.place;
    const pods = podsOfWorkload({ ...object, value: this.withName(object.value) }, this.names, this.notes);
    const [first] = pods;
    if (first && pods.length > 1 && hasHostPort(first.spec)) {
      const text = `The ${pods.length} replicas cannot share a node, because each needs the same host port. Only ${displayName(first.metadata)} runs.`;
      this.notes.push({ assumed: true, text, line });
      pods.length = 1;
    }
    return pods.map((manifest) => ({ manifest, line, isJob: isJobKind(object.kind) }));
  }

  /** The API server completes a `generateName`. */
  private withName(value: Record<string, unknown>): Record<string, unknown> {
    const prefix = textAt(value, 'metadata', 'generateName');
    if (prefix === undefined || dig(value, 'metadata', 'name')) return value;
    return { ...value, metadata: { ...(value.metadata as object), name: `${prefix}${this.names.size}` } };
  }
}
