// A caller of the library may have no types to hold them to its signatures.
import * as z from 'zod/mini';
import { exactly, Place } from './checking.ts';
import { ScenarioError } from './error.ts';
import { settingsSchema } from './schema.ts';

/** These override the scenario's own settings. */
export interface RunOptions {
  readonly seed?: number;
  readonly kubelet?: string;
  readonly fixes?: Readonly<Record<string, boolean>>;
}

const optionsSchema = z.nullish(exactly({ ...settingsSchema.shape, runs: z.optional(z.int()) }));

/** The options, once they and the text are known to have the right shape. */
export function checkCall<Options>(text: unknown, options: Options | undefined): Options | undefined {
  if (typeof text !== 'string')
    throw new ScenarioError('text: expected a string that holds a scenario or manifests, as YAML or JSON');
  new Place({ lineOf: () => 1 }, ['options']).check(optionsSchema, options);
  return options ?? undefined;
}
