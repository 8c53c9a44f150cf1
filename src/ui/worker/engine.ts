// Everything that parses or simulates. It runs in the worker, so the page never waits for it.
import type { Run } from '../../journal/entries.ts';
import { formatDuration, type Micros, MINUTE, SECOND } from '../../kernel/time.ts';
import { type Addition, withSettings, withSteps } from '../../scenario/edit.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { type Scenario, ScenarioError } from '../../scenario/scenario.ts';
import { LONGEST_RUN } from '../../scenario/schema.ts';
import { Simulation } from '../../simulation/simulation.ts';

const JOBS_PER_SLICE = 20_000;
/** How far an action may stretch a fixed duration, so that its outcome is in view. */
const LONGEST_EXTENSION = 2 * MINUTE;

export type Outcome =
  | { kind: 'ran'; text: string; shareText: string; run: Run }
  | { kind: 'refused'; text: string; message: string; line: number }
  | { kind: 'superseded' };

class Superseded extends Error {}

let latestRequest = 0;

/** Between two slices the worker reads its messages, and a newer request ends this one. */
async function simulateInSlices(scenario: Scenario, request: number): Promise<Run> {
  const simulation = new Simulation(scenario);
  for (;;) {
    const run = simulation.advance(JOBS_PER_SLICE);
    if (run) return run;
    await new Promise((resolve) => setTimeout(resolve));
    if (request !== latestRequest) throw new Superseded();
  }
}

async function answer(
  original: string,
  prepare: (request: number) => string | Promise<string>,
): Promise<Outcome> {
  const request = ++latestRequest;
  let text = original;
  try {
    text = await prepare(request);
    const run = await simulateInSlices(parseScenario(text), request);
    return {
      kind: 'ran',
      text,
      shareText: withSettings(text, { kubelet: run.kubelet, seed: run.seed }),
      run,
    };
  } catch (error) {
    if (error instanceof Superseded) return { kind: 'superseded' };
    if (error instanceof ScenarioError)
      return { kind: 'refused', text, message: error.message, line: error.line };
    throw error;
  }
}

async function withRoomAfter(text: string, time: Micros, request: number): Promise<string> {
  const scenario = parseScenario(text);
  if (scenario.duration === undefined) return text;
  const { duration: settlesAt } = await simulateInSlices({ ...scenario, duration: undefined }, request);
  const needed = Math.min(
    Math.ceil(Math.min(settlesAt, time + LONGEST_EXTENSION) / SECOND) * SECOND,
    LONGEST_RUN,
  );
  return needed > scenario.duration ? withSettings(text, { duration: formatDuration(needed) }) : text;
}

export const engine = {
  run: (text: string): Promise<Outcome> => answer(text, () => text),
  act: (text: string, time: Micros, addition: Addition): Promise<Outcome> =>
    answer(text, (request) => withRoomAfter(withSteps(text, time, addition), time, request)),
};
