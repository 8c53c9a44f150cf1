// The shape of a scenario file, version 1.
import * as z from 'zod/mini';
import { optional } from 'zod/mini';
import { FAULTABLE_CALLS } from '../journal/calls.ts';
import { fromSeconds, HOUR, parseDuration } from '../kernel/time.ts';
import { exactly } from './checking.ts';
import { nodeSchema } from './node-settings.ts';
import { count, name, namespace } from './pod-schema.ts';

export const LONGEST_RUN = 24 * HOUR;

const DURATION_RULE = 'expected a duration such as 500ms, 5s or 1m30s';

const duration = z.pipe(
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

const exitCode = z._default(z.int().check(z.minimum(0), z.maximum(255)), 0);
const after = z._default(duration, 0);
const no = z._default(z.boolean(), false);

const behavior = exactly({
  exit: optional(exactly({ after, code: exitCode, oom: no })),
  sigterm: optional(
    z.union(
      [z.literal('ignore'), exactly({ after, code: exitCode, unhealthy: no })],
      'expected ignore, or a mapping such as { after: 3s, code: 0 }',
    ),
  ),
  healthyAfter: optional(duration),
  unhealthyAfter: optional(duration),
});

const pod = { pod: name, namespace };
const faultScope = {
  call: z.enum(FAULTABLE_CALLS),
  pod: optional(name),
  namespace,
  container: optional(name),
};

const nothing = z.nullable(exactly({}));
const outage = z.nullable(exactly({ for: optional(duration) }));
const downtime = z.nullable(exactly({ downFor: optional(duration) }));

/** The argument of each verb. Manifests are checked by manifests.ts. */
export const VERBS = {
  apply: z.unknown(),
  patch: exactly({ ...pod, merge: z.record(z.string(), z.unknown()) }),
  delete: exactly({ ...pod, gracePeriod: optional(z.int()) }),
  evict: exactly(pod),
  setCondition: exactly({ ...pod, type: name, status: z.boolean() }),
  writeStatic: z.unknown(),
  removeStatic: exactly(pod),
  kill: exactly({ ...pod, container: optional(name) }),
  fault: exactly({ ...faultScope, delay: optional(duration), fail: optional(name), for: optional(duration) }),
  endFault: exactly(faultScope),
  apiOutage: outage,
  endApiOutage: nothing,
  runtimeOutage: outage,
  endRuntimeOutage: nothing,
  restartKubelet: downtime,
  stopKubelet: nothing,
  startKubelet: nothing,
  caption: z.union(
    [name, exactly({ text: name, pod: optional(name), namespace })],
    'expected text, or { text, pod }',
  ),
};

export const stepSchema = exactly({
  at: optional(duration),
  when: optional(exactly({ ...pod, is: z.enum(['ready', 'done']), after: optional(duration) })),
  after: optional(duration),
  ...z.partial(z.object(VERBS)).shape,
});

const kubeletChoice = {
  kubelet: optional(z.union([z.string(), z.number()], 'expected a release such as "1.34"')),
  fixes: optional(z.record(z.string(), z.boolean())),
};

export const settingsSchema = exactly({ ...kubeletChoice, seed: optional(count) });

export const scenarioSchema = exactly({
  version: z.literal(1),
  title: optional(z.string()),
  ...settingsSchema.shape,
  compare: optional(exactly(kubeletChoice)),
  duration: optional(duration),
  captionsUntil: optional(duration),
  node: optional(nodeSchema),
  images: z.nullish(z.record(z.string(), exactly({ missing: no }))),
  behaviors: z.nullish(z.record(z.string(), z.nullable(behavior))),
  steps: z.nullish(z.array(stepSchema)),
});
