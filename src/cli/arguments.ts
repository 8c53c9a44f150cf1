import { parseArgs, type ParseArgsConfig } from 'node:util';
import type { RunOptions } from '../scenario/scenario.ts';
import { CommandError } from './input.ts';

export const USAGE = `Podscope shows what the Kubernetes kubelet does with a pod, and why.

  podscope [FILE] [--port N]
      Serves the playground on 127.0.0.1 and prints its URL, with FILE in the link.

  podscope run FILE [--json] [--seed N] [--kubelet V]
      Prints the run as a timeline or, with --json, as the trace in JSON Lines.

FILE is a scenario or pod manifests. "-" reads standard input.
`;

export type Command =
  | { name: 'help' }
  | { name: 'serve'; file?: string; port?: number }
  | { name: 'run'; file: string; json: boolean; options: RunOptions };

const HELP = { help: { type: 'boolean', short: 'h' } } as const;
const RUN = {
  ...HELP,
  json: { type: 'boolean' },
  seed: { type: 'string' },
  kubelet: { type: 'string' },
} as const;
const SERVE = { ...HELP, port: { type: 'string' } } as const;

function parse<Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true });
    if (parsed.positionals.length > 1)
      throw new Error(`Expected one file, found ${parsed.positionals.join(' ')}`);
    return parsed;
  } catch (error) {
    throw new CommandError(`${(error as Error).message.split(/\.\s/)[0] ?? ''}. See podscope --help.`);
  }
}

function wholeNumber(
  flag: string,
  text: string | undefined,
  most = Number.MAX_SAFE_INTEGER,
): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) > most)
    throw new CommandError(`${flag} takes a whole number from 0 to ${most}, not "${text}".`);
  return Number(text);
}

export function parseCommand(args: string[]): Command {
  if (args[0] !== 'run') {
    const { values, positionals } = parse(args, SERVE);
    return values.help
      ? { name: 'help' }
      : { name: 'serve', file: positionals[0], port: wholeNumber('--port', values.port, 65535) };
  }
  const { values, positionals } = parse(args.slice(1), RUN);
  const [file] = positionals;
  if (values.help) return { name: 'help' };
  if (file === undefined) throw new CommandError('run needs a file, or "-" for standard input.');
  return {
    name: 'run',
    file,
    json: values.json ?? false,
    options: { seed: wholeNumber('--seed', values.seed), kubelet: values.kubelet },
  };
}
