import { hash } from '../kernel/random.ts';

/** A stream of choices that depends on its key alone. */
export class Dice {
  private rolls = 0;

  constructor(private readonly key: string) {}

  /** Uniform in [0, 1). */
  fraction(): number {
    return hash(this.key, ++this.rolls) / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** A whole number in [0, limit). */
  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  /** Nothing from an empty list. */
  pick<Item>(items: readonly [Item, ...Item[]]): Item;
  pick<Item>(items: readonly Item[]): Item | undefined;
  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  weighted<Item>(items: readonly (readonly [weight: number, item: Item])[]): Item | undefined {
    let left = this.fraction() * items.reduce((sum, [weight]) => sum + weight, 0);
    return items.find(([weight]) => (left -= weight) < 0)?.[1];
  }
}
