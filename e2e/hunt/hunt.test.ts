import { expect, test } from 'vitest';
import { violations } from '../../src/index.ts';
import { distinctFailures, hunt } from './hunt.ts';

test(
  'a slice of the hunt meets no internal error and only known gaps, which reproduce',
  { timeout: 300_000 },
  () => {
    const failures = hunt(300, 1).flatMap(distinctFailures);
    expect(failures.filter((failure) => 'error' in failure)).toEqual([]);
    expect(failures.filter(({ knownGap }) => !knownGap)).toEqual([]);
    expect(failures).not.toEqual([]);
    for (const { scenario, invariant, t } of failures)
      expect(violations(scenario)).toContainEqual(expect.objectContaining({ invariant, t }));
  },
);
