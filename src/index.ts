import { parseScenario } from './scenario/parse.ts';
import type { RunOptions } from './scenario/scenario.ts';
import { simulate } from './simulation/simulation.ts';
import { traceOf, type TraceRecord } from './views/trace.ts';

export { type RunOptions, ScenarioError } from './scenario/scenario.ts';
export type { CallRecord, EventRecord, HeaderRecord, PodRecord, TraceRecord } from './views/trace.ts';

/**
 * Runs a scenario or bare manifests, and returns what an observer outside the kubelet would see.
 * Throws a `ScenarioError` for input that cannot be run.
 */
export function trace(text: string, options?: RunOptions): TraceRecord[] {
  return traceOf(simulate(parseScenario(text, options)));
}
