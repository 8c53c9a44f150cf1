import { describe, expect, test } from 'vitest';
import { trace } from '../../src/index.ts';
import { differences } from './compare.mjs';
import { recordingsOf, scenarios } from './suite.ts';

const SEEDS = [1, 2, 3, 4, 5];

// docs/fixes.md gives the cause of each.
const KNOWN_MISSES = {
  '1.34': [],
  '1.25': ['core/static-pod-update'],
  '1.21': ['core/static-pod-update'],
  '1.17': [],
};

describe.each(Object.entries(KNOWN_MISSES))('kubelet %s', (kubelet, knownMisses) => {
  // Every scenario was recorded on 1.34, and only some on the older releases.
  const recorded = scenarios.filter(({ name }) => kubelet === '1.34' || recordingsOf(name, kubelet));

  function missesOf(name, text) {
    const recordings = recordingsOf(name, kubelet);
    expect(recordings.length).toBeGreaterThanOrEqual(3);
    return SEEDS.map((seed) => differences(trace(text, { seed, kubelet }), recordings)).filter(
      (found) => found.length > 0,
    );
  }

  test.each(recorded.filter(({ name }) => !knownMisses.includes(name)))(
    '$name conforms with most seeds',
    ({ name, text }) => {
      const misses = missesOf(name, text);
      expect(misses.length, misses[0]?.join('\n')).toBeLessThan(SEEDS.length / 2);
    },
  );

  test.each(recorded.filter(({ name }) => knownMisses.includes(name)))(
    '$name is still a known miss',
    ({ name, text }) => expect(missesOf(name, text).length).toBeGreaterThan(SEEDS.length / 2),
  );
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
