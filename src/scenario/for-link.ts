// What a link may carry. It works on the values, after aliases and merges, so nothing can hide behind those.
import { equal, isRecord } from '../kubernetes/equal.ts';
import { dig, isList, isSkipped, listAt, textAt } from './import/objects.ts';
import { emptyValues } from './import/references.ts';
import { isManifest, type Reading, readingOf } from './parse.ts';
import type { Source } from './source.ts';
import { cleanText } from './text/clean.ts';
import { toYaml } from './written.ts';

export interface EnvValue {
  /** The pod, or the workload that holds its template. */
  readonly pod: string;
  readonly container: string;
  readonly name: string;
  readonly value: string;
}

export interface LinkText {
  readonly text: string;
  /** In words, for the user. */
  readonly dropped: string[];
  /** The literal variables that the text still holds. */
  readonly envValues: EnvValue[];
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** Tools that keep a copy of the whole object in an annotation. */
const COPIES = [LAST_APPLIED, 'kapp.k14s.io/original', 'objectset.rio.cattle.io/applied'];
const MAY_BE_SECRET = /kind["']?\s*:\s*["']?Secret|last-applied-configuration|stringData/;
/** In a comment, a pasted command or the prose around a fence. */
const MAY_TELL_SECRET = /secret|passw|token|credential|api.?key|--from-literal|--set/i;

const quotesSecret = (value: unknown): boolean =>
  typeof value === 'string' &&
  /kind["']?\s*:\s*["']?Secret\b/.test(value) &&
  /[dD]ata["']?\s*:/.test(value.replaceAll('metadata', ''));

const mapValues = (
  record: Record<string, unknown>,
  change: (value: unknown, key: string) => unknown,
): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(record).flatMap(([key, value]) => {
      const changed = change(value, key);
      return changed === undefined ? [] : [[key, changed]];
    }),
  );

const nameOf = (value: unknown): string =>
  textAt(value, 'metadata', 'name') ?? textAt(value, 'metadata', 'generateName') ?? '';

class Scrubber {
  readonly dropped = new Set<string>();

  /** Where a manifest may stand. Nothing, if it is of a kind that is skipped. */
  manifest(value: unknown, impliedKind = ''): unknown {
    if (Array.isArray(value))
      return value.map((item) => this.manifest(item, impliedKind)).filter((item) => item !== undefined);
    if (!isRecord(value)) return value;
    const kind = textAt(value, 'kind') ?? impliedKind;
    if (isList(kind, value))
      return mapValues(value, (inner, key) =>
        key === 'items' ? this.manifest(inner, kind.slice(0, -'List'.length)) : this.anything(inner),
      );
    if (!isSkipped({ kind, value })) return kind === 'Secret' ? this.secret(value) : this.anything(value);
    this.dropped.add(`${kind} ${nameOf(value)}`.trim());
    return undefined;
  }

  scenario(value: unknown): unknown {
    if (!isRecord(value)) return value;
    const steps = listAt(value, 'steps')
      .filter(isRecord)
      .flatMap((step) => {
        const kept = mapValues(step, (inner, key) =>
          key === 'apply' ? this.manifest(inner) : this.anything(inner),
        );
        return 'apply' in step && !('apply' in kept) ? [] : [kept];
      });
    return mapValues(value, (inner, key) =>
      key === 'manifests' ? this.manifest(inner) : key === 'steps' && inner ? steps : this.anything(inner),
    );
  }

  private anything(value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item) => this.anything(item));
    if (!isRecord(value)) return value;
    if (value.kind === 'Secret' && ('data' in value || 'stringData' in value)) return this.secret(value);
    return mapValues(value, (inner, key) => {
      if (COPIES.includes(key) && inner !== null) {
        this.dropped.add(key === LAST_APPLIED ? 'the last-applied annotation' : `the annotation ${key}`);
        return undefined;
      }
      if (!quotesSecret(inner)) return this.anything(inner);
      this.dropped.add(`the Secret that ${key} quotes`);
      return '';
    });
  }

  /** Keeps only what a run needs, since a misspelt field or an annotation may hold the data too. */
  private secret(value: Record<string, unknown>): unknown {
    const kept = mapValues(value, (inner, key) => {
      if (['apiVersion', 'kind', 'type'].includes(key)) return inner;
      if (!isRecord(inner)) return undefined;
      if (key === 'metadata')
        return mapValues(inner, (text, field) =>
          ['name', 'generateName', 'namespace'].includes(field) ? text : undefined,
        );
      return key === 'data' || key === 'stringData' ? emptyValues(Object.keys(inner)) : undefined;
    });
    if (!equal(kept, value)) this.dropped.add(`the data of Secret ${nameOf(value)}`.trim());
    return kept;
  }
}

function* envValuesIn(value: unknown, owner: string): Iterable<EnvValue> {
  if (Array.isArray(value)) for (const item of value) yield* envValuesIn(item, owner);
  if (!isRecord(value)) return;
  const pod = textAt(value, 'pod') ?? ((!owner || 'kind' in value ? nameOf(value) : '') || owner);
  for (const variable of listAt(value, 'env')) {
    const literal = dig(variable, 'value');
    if (!['string', 'number'].includes(typeof literal) || literal === '') continue;
    yield {
      pod,
      container: textAt(value, 'name') ?? '',
      name: textAt(variable, 'name') ?? '',
      value: String(literal),
    };
  }
  for (const inner of Object.values(value)) yield* envValuesIn(inner, pod);
}

/** Comments, and values that a repeated key or a merge overrides, are in the text but in no value. */
function mayHideSecret(text: string, sources: readonly Source[], hasDropped: boolean): boolean {
  const isSuspect = hasDropped || MAY_BE_SECRET.test(text);
  if (!isSuspect && !MAY_TELL_SECRET.test(text)) return false;
  const comments = cleanText(text).match(/(^|\s)#.*/g) ?? [];
  if (!isSuspect) return comments.some((comment) => MAY_TELL_SECRET.test(comment));
  return comments.length > 0 || /<<\s*:/.test(text) || sources.some(({ notes }) => notes.length > 0);
}

/** The text less what a link must not carry. Throws a ScenarioError for a text that cannot be run. */
export function forLink(input: string | Reading): LinkText {
  const { text, sources } = readingOf(input);
  const scrubber = new Scrubber();
  const isBare = sources.some(isManifest);
  const values = sources
    .map(({ value }) => (isBare ? scrubber.manifest(value) : scrubber.scenario(value)))
    .filter((value) => value !== undefined);
  const { dropped } = scrubber;
  if (mayHideSecret(text, sources, dropped.size > 0)) dropped.add('comments');
  return {
    text: dropped.size === 0 ? text : values.map(toYaml).join('---\n'),
    dropped: [...dropped],
    envValues: [...envValuesIn(values, '')],
  };
}
