import { setTimeout as sleep } from 'node:timers/promises';
import { type Micros, MILLISECOND } from '../../../src/kernel/time.ts';

const POLL_MS = 100;
const PATIENCE_MS = 90_000;

/** Real time, to the millisecond, counted from the scenario's 0 s. */
export class Clock {
  private origin = Infinity;

  startIn(delay: Micros): void {
    this.origin = performance.now() + delay / MILLISECOND;
  }

  get now(): Micros {
    return Math.round(performance.now() - this.origin) * MILLISECOND;
  }
}

/** Polls until `check` gives something truthy. To throw counts as "not yet". */
export async function waitFor(what: string, check: () => unknown): Promise<void> {
  for (let waited = 0; waited < PATIENCE_MS; waited += POLL_MS) {
    const isUp = await Promise.resolve()
      .then(check)
      .catch(() => false);
    if (isUp) return;
    await sleep(POLL_MS);
  }
  throw new Error(`Gave up waiting for ${what}. Run with --logs FOLDER to see why.`);
}
