import { formatDuration, fromSeconds, type Micros, MINUTE, toSeconds } from '../../kernel/time.ts';

const TICK_SECONDS = [
  0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21600,
];
const TICK_ROOM = 64;

/** The stretch of time that an axis shows. */
export interface Window {
  readonly start: Micros;
  readonly span: Micros;
}

export function ticksIn({ start, span }: Window, width: number): Micros[] {
  const gap =
    TICK_SECONDS.map(fromSeconds).find((candidate) => (candidate / span) * width >= TICK_ROOM) ?? span;
  const first = Math.ceil(start / gap);
  return Array.from(
    { length: Math.floor((start + span) / gap) - first + 1 },
    (_, index) => (first + index) * gap,
  );
}

export const tickText = (time: Micros): string =>
  time < 2 * MINUTE ? `${toSeconds(time)} s` : formatDuration(time).replace(/(?<=[hm])0[ms]/g, '');
