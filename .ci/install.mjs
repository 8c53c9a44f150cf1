// Installs the dependencies unless they are there already, so that a fresh clone needs no step of its own.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes its hidden lockfile last.
if (
  changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json') ||
  !changedAt('node_modules/vite')
) {
  process.exitCode =
    spawnSync('npm ci --include=dev --ignore-scripts', { stdio: 'inherit', shell: true }).status ?? 1;
}
