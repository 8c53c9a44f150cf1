import type { Kernel } from './kernel.ts';
import type { Poller } from './poller.ts';
import { Signal } from './signal.ts';
import type { Task } from './task.ts';
import type { Micros } from './time.ts';

/** When a polling loop last did its work. The ticks that it skips while all is well count as good ones. */
export class Heartbeat {
  /** Fires at the first beat, and when the beat stops or comes back. */
  readonly changed = new Signal();
  lastBeat: Micros = -Infinity;
  isOverdue = false;
  private isResting = false;
  private isWatched = false;

  constructor(
    private readonly kernel: Kernel,
    private readonly poller: Poller,
    private readonly threshold: Micros,
  ) {}

  get hasBegun(): boolean {
    return this.lastBeat !== -Infinity;
  }

  beat(at: Micros): void {
    const isFirst = !this.hasBegun;
    this.lastBeat = at;
    this.check();
    if (isFirst) this.changed.notify();
  }

  /** Runs a pass on each tick. Only after one that beats and takes no time may the loop sleep through ticks. */
  *run(pass: () => Task<unknown>): Task {
    const { kernel, poller } = this;
    for (;;) {
      if (this.isResting) this.lastBeat = kernel.now - poller.period;
      this.isResting = false;
      this.check();
      yield* pass();
      this.isResting = this.lastBeat === kernel.now;
      if (!this.isResting) poller.poke();
      yield* poller.pause();
    }
  }

  private check(): void {
    if (this.isResting || !this.hasBegun) return;
    const dueAt = this.lastBeat + this.threshold;
    const isOverdue = this.kernel.now >= dueAt;
    if (isOverdue !== this.isOverdue) {
      this.isOverdue = isOverdue;
      this.changed.notify();
    }
    if (isOverdue || this.isWatched) return;
    this.isWatched = true;
    this.kernel.at(dueAt, () => {
      this.isWatched = false;
      this.check();
    });
  }
}
