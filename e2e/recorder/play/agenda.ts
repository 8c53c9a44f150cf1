import type { Micros } from '../../../src/kernel/time.ts';
import { fullName, isConditionTrue, isTerminalPhase } from '../../../src/kubernetes/pods.ts';
import type { Pod } from '../../../src/kubernetes/types.ts';
import type { Step } from '../../../src/scenario/scenario.ts';

/** The steps still to play, and when each is due. Captions are left out. */
export class Agenda {
  /** In file order. A step whose `when` has not held yet is due at Infinity. */
  private readonly due = new Map<Step, Micros>();

  constructor(steps: readonly Step[]) {
    for (const step of steps)
      if (step.action.verb !== 'caption') this.due.set(step, step.when ? Infinity : step.delay);
  }

  get unplayed(): Step[] {
    return [...this.due.keys()];
  }

  get nextAt(): Micros {
    return Math.min(...this.due.values());
  }

  podChanged({ metadata, status }: Pod, now: Micros): void {
    const state = { ready: isConditionTrue(status, 'Ready'), done: isTerminalPhase(status.phase) };
    for (const [step, at] of this.due) {
      const { when, delay } = step;
      if (at === Infinity && when && fullName(when.pod) === fullName(metadata) && state[when.is])
        this.due.set(step, now + delay);
    }
  }

  /** Removes and returns the earliest step that is due by `now`. */
  take(now: Micros): Step | undefined {
    const { nextAt } = this;
    const step = nextAt <= now ? this.unplayed.find((other) => this.due.get(other) === nextAt) : undefined;
    if (step) this.due.delete(step);
    return step;
  }
}
