import { describe, expect, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { differences } from './compare.mjs';
import { conforms, missesOf } from './judge.ts';
import { recordingsOf, scenarios } from './suite.ts';

// Every scenario was recorded on 1.34, and only some on the older releases.
describe.each(['1.34', '1.25', '1.21', '1.17'])('kubelet %s', (kubelet) => {
  const recorded = scenarios.filter(({ name }) => kubelet === '1.34' || recordingsOf(name, kubelet));

  test.each(recorded)('$name conforms with most seeds', (scenario) => {
    expect(recordingsOf(scenario.name, kubelet).length).toBeGreaterThanOrEqual(3);
    const misses = missesOf(scenario, kubelet);
    expect(conforms(misses), misses[0]?.join('\n')).toBe(true);
  });
});

describe('the comparer', () => {
  const name = 'core/slow-unmount';
  const { text } = scenarios.find((scenario) => scenario.name === name);
  const compare = (changed: string) => differences(trace(changed), recordingsOf(name, '1.34')).join('\n');

  test('finds a run that is too quick', () => {
    expect(compare(text.replace('delay: 8s', 'delay: 1s'))).toMatch(/mistimed: web#1: gone/);
  });

  test('finds a wrong exit code', () => {
    expect(compare(text.replace('code: 0', 'code: 1'))).toMatch(/invented: web#1: phase Failed/);
  });
});
