import { SECOND } from '../kernel/time.ts';
import { Place } from './checking.ts';
import { readManifest } from './manifests.ts';
import type { Note, Step } from './scenario.ts';
import type { Source } from './source.ts';

const LINGER = 3 * SECOND;

/** Manifests with no scenario around them: each is applied at once, and each pod is deleted once it is ready. */
export function stepsForManifests(sources: readonly Source[], notes: Note[]): Step[] {
  notes.push({
    text: 'These are bare manifests, so each is applied at 0 s and each pod is deleted 3 s after it is ready.',
  });
  return sources.flatMap((source): Step[] => {
    const place = new Place(source);
    const manifest = readManifest(source.value, place, notes);
    const apply: Step = { line: place.line, delay: 0, action: { verb: 'apply', manifest } };
    if (manifest.kind !== 'Pod') return [apply];
    const pod = { name: manifest.metadata.name, namespace: manifest.metadata.namespace };
    return [
      apply,
      { line: place.line, delay: LINGER, when: { pod, is: 'ready' }, action: { verb: 'delete', pod } },
    ];
  });
}
