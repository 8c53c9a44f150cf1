import { allContainers, usedVolumes } from '../../kubernetes/pods.ts';
import type { DataKind, ObjectReference, PodSpec } from '../../kubernetes/types.ts';

/** A ConfigMap or Secret without which a pod cannot start. */
export interface Reference {
  readonly kind: DataKind;
  readonly name: string;
  readonly keys: readonly string[];
  /** Left out for a variable. */
  readonly volume?: string;
}

type Named = ObjectReference & { readonly key?: string; readonly items?: readonly { key: string }[] };

function required(kind: DataKind, source: Named | undefined, volume?: string): Reference[] {
  if (!source || source.optional) return [];
  // Unknown fields pass the schema, so each kind of source is asked only for its own.
  const keys = volume === undefined ? [source.key] : (source.items ?? []).map(({ key }) => key);
  return [{ kind, name: source.name, keys: keys.filter((key) => typeof key === 'string'), volume }];
}

export const referencesOf = (spec: PodSpec): Reference[] => [
  ...usedVolumes(spec).flatMap(({ name, configMap, secret, projected }) =>
    [
      { configMap, secret: secret && { ...secret, name: secret.secretName } },
      ...(projected?.sources ?? []),
    ].flatMap((source) => [
      ...required('ConfigMap', source.configMap, name),
      ...required('Secret', source.secret, name),
    ]),
  ),
  ...allContainers(spec).flatMap(({ env = [], envFrom = [] }) => [
    ...env.flatMap(({ valueFrom }) => [
      ...required('ConfigMap', valueFrom?.configMapKeyRef),
      ...required('Secret', valueFrom?.secretKeyRef),
    ]),
    ...envFrom.flatMap(({ configMapRef, secretRef }) => [
      ...required('ConfigMap', configMapRef),
      ...required('Secret', secretRef),
    ]),
  ]),
];

/** One for each object, with every key that is asked of it. */
export function merged(references: readonly Reference[]): Reference[] {
  const objects = new Map<string, Reference>();
  for (const reference of references) {
    const id = `${reference.kind} ${reference.name}`;
    objects.set(id, {
      ...reference,
      keys: [...new Set([...(objects.get(id)?.keys ?? []), ...reference.keys])],
    });
  }
  return [...objects.values()];
}

export const emptyValues = (keys: readonly string[]): Record<string, string> =>
  Object.fromEntries(keys.map((key) => [key, '']));
