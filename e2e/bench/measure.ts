export interface Figure {
  readonly label: string;
  readonly value: number;
  readonly unit: string;
  /** The bench fails outside these. */
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** What each `*.bench.ts` file exports as its default. */
export type Measure = () => Figure[] | Promise<Figure[]>;

export const percentile = (values: readonly number[], rank: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1] ?? NaN;

/** CPU time takes in the collector's and compiler's threads, and leaves out time lost to other programs. */
export function timed(work: () => void): { wallSeconds: number; cpuSeconds: number } {
  const [wallBefore, cpuBefore] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return { wallSeconds: (performance.now() - wallBefore) / 1e3, cpuSeconds: (user + system) / 1e6 };
}
