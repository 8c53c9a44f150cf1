// Changes a scenario's text through its YAML document, so that its comments and layout stay.
import {
  Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  type Node,
  visit,
  type YAMLMap,
} from 'yaml';
import { formatDuration, type Micros } from '../kernel/time.ts';
import { DEFAULT_NAMESPACE } from '../kubernetes/pods.ts';
import type { PodName } from '../kubernetes/types.ts';
import { isManifest, parseScenario } from './parse.ts';
import { readSources } from './source.ts';

/** Steps, and the behaviors that they need, as a user would write them. */
export interface Addition {
  readonly steps: readonly Record<string, unknown>[];
  readonly behaviors?: Readonly<Record<string, unknown>>;
}

const podFields = ({ name, namespace }: PodName): object =>
  namespace === DEFAULT_NAMESPACE ? { pod: name } : { pod: name, namespace };

/** Bare manifests become the scenario that they stand for. */
function documentOf(text: string): Document {
  const sources = readSources(text);
  const [first] = sources;
  if (first && !isManifest(first)) return first.document;
  const manifests = sources.map(({ document }) => document.contents);
  const steps = parseScenario(text).steps.map(({ when, delay }) =>
    when
      ? {
          when: { ...podFields(when.pod), is: when.is },
          after: formatDuration(delay),
          delete: podFields(when.pod),
        }
      : { at: formatDuration(delay), apply: manifests.shift() },
  );
  return new Document({ version: 1, steps });
}

function edit(text: string, change: (document: Document) => void): string {
  const document = documentOf(text);
  change(document);
  return document.toString({ lineWidth: 0 });
}

/** Mappings of plain values go on one line, as people write them. */
function compactNode(document: Document, value: unknown): Node {
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  visit(node, {
    Map: (_key, map) => {
      map.flow = map.items.every((pair) => !isCollection(pair.value));
    },
  });
  return node;
}

/** A setting goes above the steps, where a reader looks for it. */
function setSetting(document: Document, key: string, value: unknown): void {
  const root = document.contents as YAMLMap;
  if (root.has(key)) {
    root.set(key, value);
    return;
  }
  const index = root.items.findIndex((pair) => isScalar(pair.key) && pair.key.value === 'steps');
  root.items.splice(index < 0 ? root.items.length : index, 0, document.createPair(key, value));
}

function collectionAt(document: Document, key: string, empty: object): unknown {
  const node = document.get(key, true);
  if (isAlias(node)) return node.resolve(document);
  if (!isCollection(node)) setSetting(document, key, document.createNode(empty));
  return document.get(key, true);
}

/** Adds steps at a time, after those that are already there at that time. The story's later captions are hidden. */
export function withSteps(text: string, time: Micros, { steps, behaviors = {} }: Addition): string {
  const scenario = parseScenario(text);
  return edit(text, (document) => {
    const list = collectionAt(document, 'steps', []);
    const index = scenario.steps.findLastIndex(({ when, delay }) => !when && delay <= time) + 1;
    const nodes = steps.map((step) => compactNode(document, { at: formatDuration(time), ...step }));
    if (isSeq(list)) list.items.splice(index, 0, ...nodes);
    for (const [key, behavior] of Object.entries(behaviors)) {
      const map = collectionAt(document, 'behaviors', {});
      if (isMap(map)) map.set(key, compactNode(document, behavior));
    }
    if (scenario.steps.some(({ action }) => action.verb === 'caption')) {
      setSetting(document, 'captionsUntil', formatDuration(Math.min(time, scenario.captionsUntil ?? time)));
    }
  });
}

/** `undefined` removes a setting. */
export function withSettings(text: string, settings: Readonly<Record<string, unknown>>): string {
  return edit(text, (document) => {
    for (const [key, value] of Object.entries(settings)) {
      if (value === undefined) document.delete(key);
      else setSetting(document, key, typeof value === 'object' ? compactNode(document, value) : value);
    }
  });
}
