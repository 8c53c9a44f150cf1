import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';

/** A mistake in how the command was called. */
export class CommandError extends Error {
  constructor(
    message: string,
    readonly where?: string,
  ) {
    super(message);
  }
}

const READ_ERRORS = new Map([
  ['ENOENT', 'no such file'],
  ['EISDIR', 'this is a folder, not a file'],
  ['EACCES', 'permission denied'],
]);

/** PowerShell's ">" writes UTF-16, with a mark that says so. */
function decode(bytes: Uint8Array): string {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
}

export async function readInput(file: string): Promise<string> {
  try {
    return decode(await (file === '-' ? buffer(process.stdin) : readFile(file)));
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new CommandError(READ_ERRORS.get(code) ?? message, `${file}:1`);
  }
}
