// The real programs of the node: their versions, files and logs.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { openSync, writeFileSync } from 'node:fs';

const versionOf = (program: string): string[] =>
  /\d+\.\d+\.\d+/.exec(execFileSync(program, ['--version'], { encoding: 'utf8' }))?.[0].split('.') ?? [];

export function kubeletVersion(): { full: string; release: string; minor: number } {
  const parts = versionOf('kubelet');
  return { full: parts.join('.'), release: parts.slice(0, 2).join('.'), minor: Number(parts[1]) };
}

export const runtimeVersion = (): string => `containerd ${versionOf('containerd').slice(0, 2).join('.')}`;

/** Returns the path. */
export function writeConfig(path: string, content: string | object): string {
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

export function startLogged(scratch: string, program: string, args: string[]): ChildProcess {
  const log = openSync(`${scratch}/${program}.log`, 'a');
  return spawn(program, args, { stdio: ['ignore', log, log] });
}
