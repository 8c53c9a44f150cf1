// Everything that parses or simulates. It runs in the worker, so the page never waits for it.
import type { Run } from '../../journal/entries.ts';
import { withSettings } from '../../scenario/edit.ts';
import { parseScenario, parseSides } from '../../scenario/parse.ts';
import { type KubeletChoice, type Scenario, ScenarioError } from '../../scenario/scenario.ts';
import { applyEdit, type Edit } from './edits.ts';
import { beginRequest, progress, type Simulate, Superseded } from './slices.ts';

const LONGEST_IN_ADDRESS_BAR = 32_000;

export interface Ran {
  readonly kind: 'ran';
  readonly text: string;
  readonly addressText?: string;
  readonly runs: readonly [Run, Run?];
  readonly choices: readonly KubeletChoice[];
}

export type Outcome =
  Ran | { kind: 'refused'; text: string; message: string; line: number } | { kind: 'superseded' };

export interface Shareable {
  readonly text: string;
  dropped: string[];
  envValues: { pod: string; container: string; name: string; value: string }[];
}

/** Two runs share a playhead, so the one that settles first is run on for as long as the other. */
async function runBoth(own: Scenario, other: Scenario, simulate: Simulate): Promise<[Run, Run]> {
  const [first, second] = [await simulate(own), await simulate(other)];
  if (first.duration < second.duration)
    return [await simulate({ ...own, duration: second.duration }), second];
  return [
    first,
    second.duration < first.duration ? await simulate({ ...other, duration: first.duration }) : second,
  ];
}

function addressTextOf(text: string): string | undefined {
  return new Blob([text]).size > LONGEST_IN_ADDRESS_BAR ? undefined : text;
}

async function answer(original: string, edit?: Edit): Promise<Outcome> {
  const simulate = beginRequest();
  let text = original;
  try {
    if (edit) text = await applyEdit(text, edit, simulate);
    const [own, other] = parseSides(text);
    return {
      kind: 'ran',
      text,
      addressText: addressTextOf(text),
      runs: other ? await runBoth(own, other, simulate) : [await simulate(own)],
      choices: (other ? [own, other] : [own]).map(({ kubelet, fixes }) => ({ kubelet, fixes })),
    };
  } catch (error) {
    if (error instanceof Superseded) return { kind: 'superseded' };
    if (error instanceof ScenarioError)
      return { kind: 'refused', text, message: error.message, line: error.line };
    throw error;
  }
}

function share(text: string): Shareable {
  const { kubelet, seed } = parseScenario(text);
  return { text: withSettings(text, { kubelet, seed }), dropped: [], envValues: [] };
}

export const engine = {
  run: (text: string): Promise<Outcome> => answer(text),
  edit: (text: string, edit: Edit): Promise<Outcome> => answer(text, edit),
  progress,
  share,
  profiles: async (text: string) => (await import('./profiles.ts')).profilesOf(text),
};

export type Engine = typeof engine;
