import { expect, test } from 'vitest';
import { narrate } from './narration.ts';
import { story } from './questions/answers.fixtures.ts';

test.each([
  ['kubelet-down', /^is down|^has started/, ['is down', 'has started, and knows nothing']],
  ['node-reboot', /^is down|^has started/, ['is down', 'has started, and knows nothing']],
  ['unkillable', /^StopContainer failed/, ['StopContainer failed: context deadline exceeded']],
  [
    'pleg-not-healthy',
    /skips/,
    [
      'skips pod synchronization: the container runtime is down',
      'skips pod synchronization: the container runtime is down and PLEG is not healthy',
      'no longer skips pod synchronization',
    ],
  ],
])('%s is told without echoes', (name, topic, texts) =>
  expect(narrate(story(name)).flatMap(({ text }) => (topic.test(text) ? text : []))).toEqual(texts),
);
