import type { Micros } from './time.ts';

/** A rate limit: `burst` tokens at first, and one more every `interval`. */
export class TokenBucket {
  // When the bucket would be full again, which is all the state that it needs.
  private fullAt = -Infinity;

  constructor(
    private readonly interval: Micros,
    private readonly burst: number,
  ) {}

  /** Takes a token if there is one. */
  tryTake(now: Micros): boolean {
    if (this.delay(now) > 0) return false;
    this.reserve(now);
    return true;
  }

  /** Takes the next token, and says how long it is until that token exists. */
  reserve(now: Micros): Micros {
    const delay = this.delay(now);
    this.fullAt = Math.max(this.fullAt, now) + this.interval;
    return delay;
  }

  private delay(now: Micros): Micros {
    return Math.max(0, this.fullAt - (this.burst - 1) * this.interval - now);
  }
}
