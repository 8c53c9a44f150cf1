// Models client-go's flowcontrol.Backoff, as the kubelet sets it up for crashes and for pulls.
import { type Micros, SECOND } from '../../kernel/time.ts';

const FIRST_DELAY = 10 * SECOND;
const LONGEST_DELAY = 300 * SECOND;
const FORGOTTEN_AFTER = 2 * LONGEST_DELAY;

export class BackOff {
  private readonly entries = new Map<string, { delay: Micros; updatedAt: Micros }>();

  /** The delay in force, which is 0 the first time and again ten minutes after it last grew. */
  delay(key: string, now: Micros): Micros {
    const entry = this.entries.get(key);
    return entry && now - entry.updatedAt <= FORGOTTEN_AFTER ? entry.delay : 0;
  }

  grow(key: string, now: Micros): void {
    const delay = Math.min(2 * this.delay(key, now), LONGEST_DELAY) || FIRST_DELAY;
    this.entries.set(key, { delay, updatedAt: now });
  }
}
