import * as z from 'zod/mini';
import { isRecord } from '../kubernetes/equal.ts';
import { strategicMerge } from '../kubernetes/merge-patch.ts';
import type { DataObject, Pod, PodManifest } from '../kubernetes/types.ts';
import { podProblems } from '../kubernetes/validation.ts';
import { decodeBase64 } from './base64.ts';
import { Place } from './checking.ts';
import { fieldNotes } from './pod-fields.ts';
import { name, namespace, podSchema, stringMap } from './pod-schema.ts';
import type { Note } from './scenario.ts';

const header = z.object({
  apiVersion: z.optional(z.literal('v1')),
  kind: z.enum(['Pod', 'ConfigMap', 'Secret']),
});
const dataSchema = z.object({
  metadata: z.object({ name, namespace }),
  data: stringMap,
  stringData: stringMap,
  binaryData: stringMap,
});

/** To the API server a field set to null is a field left out. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === null ? [] : [[key, withoutNulls(item)]])),
  );
}

/** Throws a ScenarioError for a pod that the API server would refuse. */
export function readPod(written: unknown, place: Place, notes: Note[]): PodManifest {
  const value = withoutNulls(written);
  place.check(header, value);
  const manifest: PodManifest = place.check(podSchema, value);
  for (const { path, message } of podProblems(manifest)) throw place.at(...path).error(message);
  for (const list of ['initContainers', 'containers'] as const) {
    const index = manifest.spec[list]?.findIndex(({ image }) => image.includes('{{')) ?? -1;
    if (index >= 0)
      throw place.at('spec', list, index, 'image').error('is a template that has not been rendered');
  }
  for (const note of fieldNotes(value, place)) notes.push(note);
  return manifest;
}

export function readManifest(written: unknown, place: Place, notes: Note[]): PodManifest | DataObject {
  const { kind } = place.check(header, written);
  if (kind === 'Pod') return readPod(written, place, notes);
  const { metadata, data, stringData, binaryData } = place.check(dataSchema, withoutNulls(written));
  const encodedField = kind === 'Secret' ? 'data' : 'binaryData';
  const decoded = Object.entries((kind === 'Secret' ? data : binaryData) ?? {}).map(([key, encoded]) => {
    const text = decodeBase64(encoded);
    if (text === undefined) throw place.at(encodedField, key).error('is not valid base64');
    return [key, text] as const;
  });
  return {
    kind,
    metadata,
    data: { ...Object.fromEntries(decoded), ...(kind === 'Secret' ? stringData : data) },
  };
}

/** A pod as a patch would leave it. Throws a ScenarioError if that is no valid pod. */
export function patchedPod({ kind, metadata, spec }: Pod, patch: unknown): PodManifest {
  return readPod(strategicMerge({ kind, metadata, spec }, patch), new Place({ lineOf: () => 1 }), []);
}
