import * as z from 'zod/mini';
import { exactly } from '../checking.ts';
import { scenarioSchema } from '../schema.ts';

const flag = z.optional(z.boolean());

/** A scenario, which may also hold manifests as they were pasted. */
export const fileSchema = exactly({
  ...scenarioSchema.shape,
  manifests: z.nullish(z.array(z.unknown())),
  assume: z.nullish(exactly({ node: flag, objects: flag, readinessGates: flag, deletion: flag })),
});
