// Everything that parses or simulates. It runs in the worker, so the page never waits for it.
import type { Run } from '../../journal/entries.ts';
import type { Diagnosis } from '../../scenario/diagnose/diagnose.ts';
import { forLink } from '../../scenario/for-link.ts';
import { exceedsBytes } from '../../scenario/limits.ts';
import { parseSides, readText } from '../../scenario/parse.ts';
import { ScenarioError } from '../../scenario/error.ts';
import type { KubeletChoice, Scenario } from '../../scenario/scenario.ts';
import { applyEdit, type Edit } from './edits.ts';
import { withShellParser } from './shell-parser.ts';
import { beginRequest, progress, type Simulate, Superseded } from './slices.ts';

const LONGEST_IN_ADDRESS_BAR = 32_000;
const MAY_HAVE_STATUS = /(phase|containerStatuses|deletionTimestamp)["']?\s*:/;

export interface Ran {
  readonly kind: 'ran';
  readonly text: string;
  readonly addressText?: string;
  readonly runs: readonly [Run, Run?];
  readonly choices: readonly KubeletChoice[];
  readonly behaviors: Scenario['behaviors'];
  readonly diagnoses: readonly Diagnosis[];
}

export type Outcome =
  Ran | { kind: 'refused'; text: string; message: string; line: number } | { kind: 'superseded' };

/** Two runs share a playhead, so the one that settles first is run on for as long as the other. */
async function runBoth(own: Scenario, other: Scenario, simulate: Simulate): Promise<[Run, Run]> {
  const [first, second] = [await simulate(own), await simulate(other)];
  const duration = Math.max(first.run.duration, second.run.duration);
  const lengthened = async ({ run, simulation }: typeof first, scenario: Scenario): Promise<Run> =>
    run.duration === duration
      ? run
      : (simulation.until(duration) ?? (await simulate({ ...scenario, duration })).run);
  return [await lengthened(first, own), await lengthened(second, other)];
}

async function answer(original: string, edit?: Edit): Promise<Outcome> {
  const simulate = beginRequest();
  let text = original;
  try {
    if (edit) text = await applyEdit(text, edit, simulate);
    const reading = readText(text);
    const [own, other] = parseSides(reading);
    return {
      kind: 'ran',
      text,
      addressText: exceedsBytes(text, LONGEST_IN_ADDRESS_BAR) ? undefined : forLink(reading).text,
      runs: other ? await runBoth(own, other, simulate) : [(await simulate(own)).run],
      choices: (other ? [own, other] : [own]).map(({ kubelet, fixes }) => ({ kubelet, fixes })),
      behaviors: own.behaviors,
      diagnoses: MAY_HAVE_STATUS.test(text) ? (await loadExtras()).diagnose(text) : [],
    };
  } catch (error) {
    if (error instanceof Superseded) return { kind: 'superseded' };
    if (error instanceof ScenarioError)
      return { kind: 'refused', text, message: error.message, line: error.line };
    throw error;
  }
}

export type Extras = typeof import('./extras.ts');

const loadExtras = (): Promise<Extras> => import('./extras.ts');

export const engine = {
  run: (text: string): Promise<Outcome> => withShellParser(() => answer(text)),
  edit: (text: string, edit: Edit): Promise<Outcome> => withShellParser(() => answer(text, edit)),
  progress,
  extra: async (name: keyof Extras, input: unknown[]): Promise<unknown> =>
    ((await loadExtras())[name] as (...input: unknown[]) => unknown)(...input),
};

export type Engine = typeof engine;
