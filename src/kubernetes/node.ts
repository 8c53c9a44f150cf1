import { NODE_NAME } from './pods.ts';
import type { StringMap } from './types.ts';

/** What pods may request in all: a count, millicores and bytes. */
export interface Allocatable {
  readonly pods: number;
  readonly cpu: number;
  readonly memory: number;
}

export const DEFAULT_ALLOCATABLE: Allocatable = { pods: 110, cpu: 2000, memory: 8 * 2 ** 30 };

export const NODE_LABELS: StringMap = {
  'kubernetes.io/hostname': NODE_NAME,
  'kubernetes.io/os': 'linux',
  'kubernetes.io/arch': 'amd64',
  'beta.kubernetes.io/os': 'linux',
  'beta.kubernetes.io/arch': 'amd64',
};
