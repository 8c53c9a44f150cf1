import type { Micros } from './time.ts';

/** An amount that goes in a straight line from one value to another, and stays there. */
export interface Ramp {
  readonly from: number;
  readonly to: number;
  readonly startsAt: Micros;
  readonly endsAt: Micros;
}

export const level = (amount: number, now: Micros): Ramp => ({
  from: amount,
  to: amount,
  startsAt: now,
  endsAt: now,
});

export function amountAt({ from, to, startsAt, endsAt }: Ramp, time: Micros): number {
  if (time >= endsAt) return to;
  return time <= startsAt ? from : Math.round(from + ((to - from) * (time - startsAt)) / (endsAt - startsAt));
}

export const totalAt = (ramps: readonly Ramp[], time: Micros): number =>
  ramps.reduce((total, ramp) => total + amountAt(ramp, time), 0);

/** The first time from `now` on at which the ramps add up to more than a limit, if they ever do. */
export function firstAbove(ramps: readonly Ramp[], limit: number, now: Micros): Micros | undefined {
  const corners = ramps
    .flatMap(({ startsAt, endsAt }) => [startsAt, endsAt - 1, endsAt])
    .filter((time) => time > now);
  let below = now - 1;
  for (let corner of [now, ...corners.sort((a, b) => a - b)]) {
    if (totalAt(ramps, corner) <= limit) {
      below = corner;
      continue;
    }
    while (corner - below > 1) {
      const middle = Math.floor((below + corner) / 2);
      if (totalAt(ramps, middle) > limit) corner = middle;
      else below = middle;
    }
    return corner;
  }
  return undefined;
}
