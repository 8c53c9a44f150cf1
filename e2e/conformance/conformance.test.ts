import { describe, expect, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { differences } from './compare.mjs';
import { recordingsOf, scenarios } from './suite.ts';

const SEEDS = [1, 2, 3, 4, 5];

describe('kubelet 1.34', () => {
  test.each(scenarios)('$name conforms with most seeds', ({ name, text }) => {
    const recordings = recordingsOf(name, '1.34');
    expect(recordings.length).toBeGreaterThanOrEqual(3);
    const misses = SEEDS.map((seed) => differences(trace(text, { seed }), recordings)).filter(
      (found) => found.length > 0,
    );
    expect(misses.length, misses[0]?.join('\n')).toBeLessThan(SEEDS.length / 2);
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
