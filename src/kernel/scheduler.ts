import TinyQueue from 'tinyqueue';
import type { Micros } from './time.ts';

/** Names whatever led to the work in hand. The kernel only carries it; 0 is "nothing". */
export type Cause = number;

interface Job {
  readonly at: Micros;
  readonly rank: number;
  readonly order: number;
  readonly cause: Cause;
  readonly run: () => void;
}

/** The virtual clock and its queue. At one instant, jobs run by rank and then in order of arrival. */
export class Scheduler {
  now: Micros;
  cause: Cause = 0;
  /** The highest rank that has run at this instant, which tells a poller whether its tick has gone by. */
  rankReached = 0;
  private arrivals = 0;
  private ranks = 0;
  private readonly jobs = new TinyQueue<Job>(
    [],
    (a, b) => a.at - b.at || a.rank - b.rank || a.order - b.order,
  );

  constructor(start: Micros = 0) {
    this.now = start;
  }

  schedule(at: Micros, run: () => void, cause: Cause = this.cause, rank = 0): void {
    this.jobs.push({ at: Math.max(at, this.now), rank, order: this.arrivals++, cause, run });
  }

  newRank(): number {
    return ++this.ranks;
  }

  /** Runs the next job, unless there is none up to `limit`. */
  step(limit: Micros): boolean {
    const job = this.jobs.peek();
    if (!job || job.at > limit) return false;
    this.jobs.pop();
    this.rankReached = job.at > this.now ? job.rank : Math.max(this.rankReached, job.rank);
    this.now = job.at;
    this.cause = job.cause;
    job.run();
    return true;
  }

  runUntil(limit: Micros): void {
    while (this.step(limit));
  }
}
