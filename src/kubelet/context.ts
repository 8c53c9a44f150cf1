import type { Journal } from '../journal/journal.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { Micros } from '../kernel/time.ts';
import type { NodeConfig } from '../kubernetes/node.ts';
import type { Release } from '../kubernetes/releases/resolve.ts';
import type { Ports } from './ports.ts';

/** What every component is given. The kernel is the kubelet process: dropping it is a crash. */
export interface Context extends Ports, Release {
  readonly kernel: Kernel;
  readonly journal: Journal;
  readonly node: NodeConfig;
}

/** Uniform from `period` up to `period` plus that share of it, as upstream's wait.Jitter. */
export const jitter = ({ kernel }: Context, purpose: string, period: Micros, share = 0.5): Micros =>
  kernel.random.between(purpose, period, period * (1 + share));

/** A loop's own work makes it a little slower than its nominal period, so loops drift against each other. */
export const withOverhead = ({ kernel }: Context, loop: string, period: Micros): Micros =>
  kernel.random.between(`overhead ${loop}`, period * 1.004, period * 1.014);
