import type { Journal } from '../journal/journal.ts';
import type { Kernel } from '../kernel/kernel.ts';
import { amountAt, firstAbove, level, type Ramp, totalAt } from '../kernel/ramp.ts';
import { Signal } from '../kernel/signal.ts';
import type { Micros } from '../kernel/time.ts';
import { type Allocatable, bytesOf, type Metered, type Portion } from '../kubernetes/node.ts';
import { KIBIBYTE, MEBIBYTE } from '../kubernetes/quantity.ts';
import type { PodRef } from '../kubernetes/types.ts';
import type { ContainerStats, StatsProvider, VolumeStats } from '../kubelet/ports.ts';

/** No real container uses nothing, which puts one without a request above it. The node's total leaves this out. */
const IDLE = { memory: MEBIBYTE, 'ephemeral-storage': 4 * KIBIBYTE };
const OOM_SCORE_SCALE = 1000;

export interface Use {
  readonly resource: Metered;
  readonly ramp: Ramp;
  readonly pod?: PodRef;
  /** The emptyDir that holds the bytes. They then last as long as it does. */
  readonly volume?: { readonly name: string; readonly path: string };
}

/** A running container. */
export interface Tenant {
  readonly id: string;
  readonly pod: PodRef;
  readonly name: string;
  readonly oomScoreAdjustment: number;
  readonly isDoomed: () => boolean;
  readonly kill: () => void;
}

export const sourceOf = (owner: string, resource: Metered): string => `${owner} ${resource}`;

/** The node's memory and disk, and the kernel's OOM killer. */
export class NodeUsage implements StatsProvider {
  readonly changed = new Signal();
  private readonly uses = new Map<string, Use>();
  private readonly tenants = new Set<Tenant>();
  private oomAt: Micros | undefined;
  private outsiders = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly journal: Journal,
    private readonly capacity: Allocatable,
  ) {}

  get isChanging(): boolean {
    return [...this.uses.values()].some(({ ramp }) => ramp.endsAt > this.kernel.now);
  }

  available(resource: Metered): number {
    return Math.max(0, this.capacity[resource] - totalAt(this.rampsOf(resource), this.kernel.now));
  }

  containers(): ContainerStats[] {
    return Array.from(this.tenants, ({ id, pod, name }) => {
      const usedOf = (resource: Metered): number =>
        Math.max(IDLE[resource], this.amountOf(sourceOf(id, resource)));
      return {
        uid: pod.uid,
        name,
        used: { memory: usedOf('memory'), 'ephemeral-storage': usedOf('ephemeral-storage') },
      };
    });
  }

  emptyDirs(): VolumeStats[] {
    const byPath = new Map<string, VolumeStats>();
    for (const [source, { pod, volume }] of this.uses) {
      if (!pod || !volume) continue;
      const bytes = (byPath.get(volume.path)?.bytes ?? 0) + this.amountOf(source);
      byPath.set(volume.path, { uid: pod.uid, name: volume.name, bytes });
    }
    return [...byPath.values()];
  }

  /** Returns the function that takes it out again. */
  admit(tenant: Tenant): () => void {
    this.tenants.add(tenant);
    this.changed.notify();
    return () => this.tenants.delete(tenant);
  }

  amountOf(source: string): number {
    const use = this.uses.get(source);
    return use ? amountAt(use.ramp, this.kernel.now) : 0;
  }

  set(source: string, use: Use): void {
    const { pod, resource, ramp } = use;
    if (ramp.from === 0 && ramp.to === 0) this.uses.delete(source);
    else this.uses.set(source, use);
    this.journal.aside({ kind: 'usage', pod, source, resource, ramp });
    this.changed.notify();
    if (resource === 'memory') this.watchMemory();
  }

  /** Keeps a source at what it uses now, or at another amount. */
  hold(source: string, amount = this.amountOf(source)): void {
    const use = this.uses.get(source);
    if (use) this.set(source, { ...use, ramp: level(amount, this.kernel.now) });
  }

  /** False if nothing passed the test. */
  free(test: (use: Use) => boolean): boolean {
    const freed = [...this.uses].filter(([, use]) => test(use));
    for (const [source] of freed) this.hold(source, 0);
    return freed.length > 0;
  }

  /** Something other than a pod takes so much, or all that is free. */
  takeFromOutside(resource: Metered, portion: Portion, duration?: Micros): void {
    const { kernel } = this;
    const source = sourceOf(`outside-${++this.outsiders}`, resource);
    const amount = Math.min(bytesOf(portion, this.capacity[resource]), this.available(resource));
    this.set(source, { resource, ramp: level(amount, kernel.now) });
    if (duration !== undefined) kernel.at(kernel.now + duration, () => this.hold(source, 0));
  }

  private rampsOf(resource: Metered): Ramp[] {
    return [...this.uses.values()].flatMap((use) => (use.resource === resource ? use.ramp : []));
  }

  private watchMemory(): void {
    const oomAt = (this.oomAt = firstAbove(this.rampsOf('memory'), this.capacity.memory, this.kernel.now));
    if (oomAt === undefined) return;
    this.kernel.at(oomAt, () => {
      if (this.oomAt === oomAt) this.killForMemory();
    });
  }

  private killForMemory(): void {
    const memoryOf = ({ id }: Tenant): number => this.amountOf(sourceOf(id, 'memory'));
    const scoreOf = (tenant: Tenant): number =>
      tenant.oomScoreAdjustment + (OOM_SCORE_SCALE * memoryOf(tenant)) / this.capacity.memory;
    const [victim] = [...this.tenants]
      .filter((tenant) => memoryOf(tenant) > 0 && !tenant.isDoomed())
      .sort((a, b) => scoreOf(b) - scoreOf(a));
    if (!victim) return;
    victim.kill();
    this.watchMemory();
  }
}
