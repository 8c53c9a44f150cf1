// Runs each *.bench.ts beside this file, or those whose names contain an argument.
import { readdirSync } from 'node:fs';
import type { Measure } from './measure.ts';

const wanted = process.argv.slice(2);
const files = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith('.bench.ts'))
  .filter((file) => wanted.length === 0 || wanted.some((word) => file.includes(word)))
  .sort();
if (files.length === 0) {
  console.error(`No measure is named ${wanted.join(' or ')}.`);
  process.exitCode = 2;
}

for (const file of files) {
  const { default: measure } = (await import(`./${file}`)) as { default: Measure };
  console.log(file.replace('.bench.ts', ''));
  for (const { label, value, unit, atLeast, atMost } of await measure()) {
    const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
    const bound = atLeast === undefined ? atMost && `at most ${atMost}` : `at least ${atLeast}`;
    const verdict = bound ? `  (${bound}: ${isMet ? 'met' : 'MISSED'})` : '';
    console.log(`  ${label}: ${value.toFixed(value < 100 ? 1 : 0)} ${unit}${verdict}`);
    if (!isMet) process.exitCode = 1;
  }
}
