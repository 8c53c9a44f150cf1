// A scenario's `node` block.
import * as z from 'zod/mini';
import { DEFAULT_ALLOCATABLE } from '../kubernetes/node.ts';
import { resourceAmount } from '../kubernetes/quantity.ts';
import { exactly } from './checking.ts';
import { count, quantity } from './pod-schema.ts';
import type { Scenario } from './scenario.ts';

export const nodeSchema = exactly({
  maxPods: z.optional(count),
  cpu: z.optional(quantity),
  memory: z.optional(quantity),
});

export function nodeOf({ maxPods, cpu, memory }: z.output<typeof nodeSchema> = {}): Pick<
  Scenario,
  'allocatable'
> {
  return {
    allocatable: {
      pods: maxPods ?? DEFAULT_ALLOCATABLE.pods,
      cpu: cpu === undefined ? DEFAULT_ALLOCATABLE.cpu : resourceAmount('cpu', cpu),
      memory: memory === undefined ? DEFAULT_ALLOCATABLE.memory : resourceAmount('memory', memory),
    },
  };
}
