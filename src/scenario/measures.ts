// How a scenario writes times and sizes.
import * as z from 'zod/mini';
import { fromSeconds, HOUR, parseDuration } from '../kernel/time.ts';
import type { Portion } from '../kubernetes/node.ts';
import { parseQuantity, resourceAmount } from '../kubernetes/quantity.ts';
import { quantity } from './pod-schema.ts';

export const LONGEST_RUN = 24 * HOUR;

const DURATION_RULE = 'expected a duration such as 500ms, 5s or 1m30s';

export const duration = z.pipe(
  z.union([z.string(), z.number()], DURATION_RULE),
  z.transform((written, context) => {
    const micros = typeof written === 'number' ? fromSeconds(written) : parseDuration(written);
    const refuse = (message: string): never => {
      context.issues.push({ code: 'custom', message, input: written });
      return z.NEVER;
    };
    if (micros === undefined || micros < 0)
      return refuse(`${DURATION_RULE}, found ${JSON.stringify(written)}`);
    return micros > LONGEST_RUN ? refuse('is beyond the limit of 24 simulated hours') : micros;
  }),
);

const SIZE_LIMIT = 2 ** 50;
const PORTION_RULE = 'expected a quantity such as 500Mi, or a percentage up to 100%';

export const bytes = z.pipe(
  quantity.check(
    z.refine((written) => resourceAmount('memory', written) <= SIZE_LIMIT, 'is beyond the limit of 1Pi'),
  ),
  z.transform((written) => resourceAmount('memory', written)),
);

function portionOf(written: string | number): Portion | undefined {
  const [, percent] = /^(\d+(?:\.\d+)?)%$/.exec(String(written)) ?? [];
  if (percent !== undefined)
    return Number(percent) <= 100 ? { bytes: 0, share: Number(percent) / 100 } : undefined;
  const amount = parseQuantity(written);
  return amount === undefined || amount > SIZE_LIMIT ? undefined : { bytes: Math.round(amount), share: 0 };
}

export const portion = z.pipe(
  z
    .union([z.string(), z.number()], PORTION_RULE)
    .check(z.refine((written) => portionOf(written) !== undefined, PORTION_RULE)),
  z.transform((written): Portion => portionOf(written) ?? z.NEVER),
);
