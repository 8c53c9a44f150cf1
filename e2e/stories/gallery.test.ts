import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseScenario } from '../../src/scenario/parse.ts';
import { FOLDER, gallery, textOf } from './harness.ts';

test('the index lists each story file once', () => {
  const listed = ['index.json', ...gallery.map(({ name }) => `${name}.yaml`)];
  expect(listed.sort()).toEqual(readdirSync(FOLDER).sort());
});

test.each(gallery)(
  '$name has its own title, a summary and keywords',
  ({ name, title, summary, keywords }) => {
    expect(title).toBe(parseScenario(textOf(name)).title);
    expect(summary).toMatch(/\.$/);
    expect(keywords.length).toBeGreaterThan(0);
  },
);

test('no title is the start of another', () => {
  const titles = gallery.map(({ title }) => title);
  expect(titles.filter((title) => titles.filter((other) => other.startsWith(title)).length > 1)).toEqual([]);
});

test('each group has a file of claims', () => {
  const checked = readdirSync('e2e/stories').flatMap(
    (file) => /^checkGroup\(\s*(['"])(.+?)\1/m.exec(readFileSync(`e2e/stories/${file}`, 'utf8'))?.[2] ?? [],
  );
  expect(new Set(checked)).toEqual(new Set(gallery.map(({ group }) => group)));
});
