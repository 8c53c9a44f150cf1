// Finds the program that a command names.
import { FILE_APPLETS } from './applets/files.ts';
import { FILL_APPLETS } from './applets/fill.ts';
import { FORMAT_APPLETS } from './applets/format.ts';
import { PROCESS_APPLETS } from './applets/processes.ts';
import { bracket, test } from './applets/test.ts';
import { TEXT_APPLETS } from './applets/text.ts';
import { wrappers } from './applets/wrappers.ts';
import { IMAGE_PROGRAMS } from './image.ts';
import { absolutePath } from './os/files.ts';
import type { Machine, Session } from './os/machine.ts';
import type { Invocation, Program } from './os/process.ts';
import { shellProgram } from './shell/start.ts';

export const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

export interface Searcher {
  readonly machine: Machine;
  readonly session: Session;
  readonly cwd: string;
  readonly env: ReadonlyMap<string, string>;
}

export type FindProgram = (from: Searcher, argv: readonly string[]) => Invocation | 'missing' | 'denied';

export const findProgram: FindProgram = (from, argv) => {
  const { machine, session, cwd, env } = from;
  const { files } = machine;
  const [word = ''] = argv;
  if (word === '') return 'missing';
  const paths = word.includes('/')
    ? [absolutePath(cwd, word)]
    : (env.get('PATH') ?? DEFAULT_PATH)
        .split(':', 32)
        .map((folder) => absolutePath(cwd, `${folder}/${word}`));
  const script = paths.find((path) => files.isExecutable(path));
  if (script !== undefined) return interpreterOf(from, script, argv);
  if (word.includes('/') && paths.some((path) => files.kindOf(path))) return 'denied';

  const name = word.replace(/^(\/usr)?\/s?bin\//, '');
  const isInImage = IMAGE_PROGRAMS.has(name);
  if (files.isBareImage && !isInImage) return 'missing';
  return { program: PROGRAMS.get(name) ?? session.standIn(isInImage ? 'unmodelled' : 'unknown'), argv };
};

function interpreterOf(from: Searcher, script: string, argv: readonly string[]): ReturnType<FindProgram> {
  const [, line = 'sh'] = /^#!(.{1,200})/.exec(from.machine.files.read(script) ?? '') ?? [];
  const interpreter = line.trim().split(/\s+/);
  // One script as the interpreter of another could go round for ever.
  if (from.machine.files.isExecutable(absolutePath('/bin', interpreter[0] ?? ''))) return 'denied';
  return findProgram({ ...from, cwd: '/bin', env: new Map([['PATH', '/bin']]) }, [
    ...interpreter,
    argv[0]?.includes('/') ? argv[0] : script,
    ...argv.slice(1),
  ]);
}

const PROGRAMS = new Map<string, Program>(
  Object.entries({
    ...FILE_APPLETS,
    ...FILL_APPLETS,
    ...FORMAT_APPLETS,
    ...PROCESS_APPLETS,
    ...TEXT_APPLETS,
    ...wrappers(findProgram),
    test,
    '[': bracket,
    sh: shellProgram('ash', findProgram),
    ash: shellProgram('ash', findProgram),
    dash: shellProgram('ash', findProgram),
    bash: shellProgram('bash', findProgram),
  }),
);
