// Runs the race finder on a pool of workers. Its report outlives the scenario, so that findings can be opened in turn.
import { create } from 'zustand';
import type { Exploration } from '../../races/explore.ts';
import type { RaceReport } from '../../races/report.ts';
import { Cancelled, EngineClient } from '../worker/client.ts';

const MOST_WORKERS = 8;
/** Multiples of the size of a family of runs. A long scenario goes in small batches, to show progress. */
const BATCH = { short: 50, long: 5 };

export interface Search {
  /** What was searched. */
  readonly title: string;
  readonly text: string;
  readonly progress?: {
    readonly stage: 'Searching' | 'Shrinking';
    readonly done: number;
    readonly total: number;
  };
  readonly report?: RaceReport & { readonly seconds: number };
  readonly error?: string;
}

export const useSearch = create<{ search?: Search }>(() => ({}));

let pool: readonly EngineClient[] = [];

/** Each worker takes the next job as soon as it is free. The results are in the order of the jobs. */
async function share<Job, Result>(
  jobs: readonly Job[],
  work: (worker: EngineClient, job: Job) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = jobs.entries();
  await Promise.all(
    pool.map(async (worker) => {
      for (const [index, job] of queue) results[index] = await work(worker, job);
    }),
  );
  return results;
}

export function cancelSearch(): void {
  for (const worker of pool) worker.stop();
}

async function findRaces(
  text: string,
  runs: number,
  size: number,
  report: (progress: Search['progress']) => void,
): Promise<RaceReport> {
  const first = new EngineClient();
  const others = Math.min(navigator.hardwareConcurrency, MOST_WORKERS) - 1;
  pool = [first, ...Array.from({ length: others }, () => new EngineClient())];
  const counting = (stage: 'Searching' | 'Shrinking', total: number): ((more: number) => void) => {
    let done = 0;
    report({ stage, done, total });
    return (more) => report({ stage, done: (done += more), total });
  };

  const countRuns = counting('Searching', runs);
  // Findings become links, so the search starts from a text with no secrets.
  const shared = await first.call('forSharing', text);
  const starts = Array.from({ length: Math.ceil(runs / size) }, (_, index) => index * size);
  const parts = await share(starts, async (worker, from): Promise<Exploration> => {
    const part = await worker.call('exploreBatch', shared.text, {}, from, Math.min(from + size, runs));
    countRuns(part.runs);
    return part;
  });
  const exploration = await first.call('mergeExplorations', parts);

  const countCauses = counting('Shrinking', exploration.groups.length);
  const shrunk = await share(exploration.groups, async (worker, group) => {
    const finding = await worker.call('shrink', group);
    countCauses(1);
    return finding;
  });
  return first.call('reportOf', exploration, shrunk);
}

export async function startSearch(title: string, text: string, runs: number, isLong: boolean): Promise<void> {
  const update = (fields: Partial<Search>): void =>
    useSearch.setState({ search: { title, text, ...fields } });
  const startedAt = performance.now();
  try {
    const report = await findRaces(text, runs, isLong ? BATCH.long : BATCH.short, (progress) =>
      update({ progress }),
    );
    update({ report: { ...report, seconds: (performance.now() - startedAt) / 1000 } });
  } catch (error) {
    if (error instanceof Cancelled) useSearch.setState({ search: undefined });
    else update({ error: (error as Error).message });
  } finally {
    cancelSearch();
  }
}
