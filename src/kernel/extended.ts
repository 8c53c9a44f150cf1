/**
 * `{ ...base, ...more }` for hot paths where `more` adds fields. Node 20 gives each result of such a spread a shape
 * of its own, which is slow to make and slows all code that reads it.
 */
export const extended = <Base extends object, const More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More => Object.assign({}, base, more);
