/** A well-mixed 32-bit hash: FNV-1a, then Murmur3's finalizer. */
export function hash(text: string, salt = 0): number {
  let state = 0x811c9dc5 ^ Math.imul(salt, 0x9e3779b1);
  for (let index = 0; index < text.length; index++)
    state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  state = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return (state ^ (state >>> 16)) >>> 0;
}

/** 32 hex digits that depend on the text alone. */
export const digest = (text: string): string =>
  [1, 2, 3, 4].map((salt) => hash(text, salt).toString(16).padStart(8, '0')).join('');

/** Draws are keyed by purpose and occurrence, so one more draw elsewhere shifts nothing here. */
export class Random {
  private readonly occurrences = new Map<string, { key: string; count: number }>();

  constructor(readonly seed: number) {}

  /** Uniform in [0, 1). */
  fraction(purpose: string): number {
    let draws = this.occurrences.get(purpose);
    if (!draws) this.occurrences.set(purpose, (draws = { key: `${this.seed} ${purpose}`, count: 0 }));
    return hash(draws.key, draws.count++) / 2 ** 32;
  }

  /** A whole number in [low, high). */
  between(purpose: string, low: number, high: number): number {
    return Math.floor(low + this.fraction(purpose) * (high - low));
  }
}
