import { formatDuration, type Micros, SECOND } from '../kernel/time.ts';
import type { Draft, DraftStep } from './draft.ts';

const SHORTEST_TROUBLE = 10 * SECOND;

/** The verbs that last until another ends them, unless they have a `for`. */
const ENDED_BY = new Map([
  ['fault', 'endFault'],
  ['apiOutage', 'endApiOutage'],
]);

/** Gives an end to all trouble that has none, so that the node can be required to settle. */
export function healed(draft: Draft, end: () => Micros): Draft {
  const isEndless = ({ verb, at, args }: DraftStep): boolean =>
    ENDED_BY.has(verb) &&
    args.for === undefined &&
    !draft.steps.some(
      (other) =>
        other.verb === ENDED_BY.get(verb) &&
        other.at >= at &&
        ['call', 'pod', 'container'].every((key) => (other.args[key] ?? args[key]) === args[key]),
    );
  const steps = draft.steps.map((step) => {
    if (!isEndless(step)) return step;
    const lasts = Math.max(Math.ceil((end() - step.at) / SECOND) * SECOND, SHORTEST_TROUBLE);
    return { ...step, args: { ...step.args, for: formatDuration(lasts) } };
  });
  return { ...draft, steps };
}
