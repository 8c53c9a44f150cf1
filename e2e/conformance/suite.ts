import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('.', import.meta.url));
const foldersIn = (folder: string) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []));

/** Every recorded scenario, named `group/folder`. */
export const scenarios = foldersIn(root).flatMap((group) =>
  foldersIn(join(root, group)).map((folder) => ({
    name: `${group}/${folder}`,
    group,
    text: readFileSync(join(root, group, folder, 'scenario.yaml'), 'utf8'),
  })),
);

/** The runs of a scenario on a real kubelet, or nothing if it was not recorded on that release. */
export function recordingsOf(name: string, kubelet: string) {
  const file = join(root, name, `${kubelet}.jsonl`);
  if (!existsSync(file)) return undefined;
  return readFileSync(file, 'utf8')
    .split(/^(?=\{"kind":"header")/m)
    .map((run) =>
      run
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    );
}
