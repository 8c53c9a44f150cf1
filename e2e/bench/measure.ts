export interface Figure {
  readonly label: string;
  readonly value: number;
  readonly unit: string;
  /** The bench fails below this. */
  readonly atLeast?: number;
}

/** What each `*.bench.ts` file exports as its default. */
export type Measure = () => Figure[] | Promise<Figure[]>;

/** CPU time takes in the collector's and compiler's threads, and leaves out time lost to other programs. */
export function timed(work: () => void): { wallSeconds: number; cpuSeconds: number } {
  const [wallBefore, cpuBefore] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return { wallSeconds: (performance.now() - wallBefore) / 1e3, cpuSeconds: (user + system) / 1e6 };
}
