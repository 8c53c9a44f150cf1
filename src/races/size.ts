// Which of two failing drafts makes the better finding.
import { API_CALLS } from '../journal/calls.ts';
import { SECOND } from '../kernel/time.ts';
import { type Draft, type DraftStep, stepsBeyondManifests } from './draft.ts';

const MOST_STEPS = 6;

/** The recorder cannot single out one kind of API request, or one pod's image check. */
export const isRecordable = ({ verb, args }: DraftStep): boolean =>
  verb !== 'fault' ||
  !(API_CALLS.some((call) => call === args.call) || (args.call === 'ImageStatus' && args.pod !== undefined));

/** Compared from the left, and lower is better. */
export type Rank = readonly number[];

/** `otherCauses` is how many more things break in its run, each of which would distract from this one. */
export const rankOf = (draft: Draft, otherCauses: number): Rank => [
  Math.max(stepsBeyondManifests(draft), MOST_STEPS),
  otherCauses,
  Number(!draft.steps.every(isRecordable)),
  draft.steps.length + Object.keys(draft.behaviors).length,
  draft.steps.filter(({ at }) => at % SECOND !== 0).length,
];

export const compareRanks = (a: Rank, b: Rank): number =>
  a.map((value, index) => value - (b[index] ?? 0)).find((difference) => difference !== 0) ?? 0;
