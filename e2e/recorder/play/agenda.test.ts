import { expect, test } from 'vitest';
import { SECOND } from '../../../src/kernel/time.ts';
import { parseScenario } from '../../../src/scenario/parse.ts';
import { Agenda } from './agenda.ts';

const agendaOf = (...steps) => new Agenda(parseScenario(`{version: 1, steps: [${steps}]}`).steps);
const done = (namespace) => ({ metadata: { name: 'job', namespace }, status: { phase: 'Succeeded' } });

test('steps come in order of time, then of the file, without captions', () => {
  const agenda = agendaOf(
    '{at: 2s, evict: {pod: a}}',
    '{at: 1s, kill: {pod: a}}',
    '{at: 1s, caption: Look}',
    '{at: 1s, delete: {pod: a}}',
  );
  const verbs = [0, 5, 5, 5, 5].map((seconds) => agenda.take(seconds * SECOND)?.action.verb);
  expect(verbs).toEqual([undefined, 'kill', 'delete', 'evict', undefined]);
});

test('a when step counts from the first time that it holds for its own pod', () => {
  const agenda = agendaOf('{when: {pod: job, namespace: shop, is: done}, after: 2s, delete: {pod: job}}');
  agenda.podChanged(done('default'), SECOND);
  expect(agenda.nextAt).toBe(Infinity);
  agenda.podChanged(done('shop'), 3 * SECOND);
  agenda.podChanged(done('shop'), 4 * SECOND);
  expect(agenda.nextAt).toBe(5 * SECOND);
});
