// What can be told of a pod's start from its manifest alone.
import type { Behavior } from '../../adapters/process/behavior.ts';
import { IMAGE_PROGRAMS, isBareImage } from '../../adapters/process/image.ts';
import { toSeconds } from '../../kernel/time.ts';
import { probeTiming } from '../../kubernetes/defaults.ts';
import { parseImage } from '../../kubernetes/images.ts';
import { allContainers, isSidecar, named, PROBE_TYPES, probeOf } from '../../kubernetes/pods.ts';
import type { Container, PodSpec, Probe } from '../../kubernetes/types.ts';

const SHELL = /^(ba|da|a)?sh$/;
const LONG_BUILTINS =
  /^(alias|break|builtin|command|continue|declare|export|getopts|local|readonly|return|shift|source|times|typeset|ulimit|umask|unset|until|while)$/;
const INSTANT = /^((echo|printf|date|true|false|exit|set)( [^|&<>`(\\]*)?|#.*|)$/;
/** A generous time for the kubelet to notice that one container is done, and to start the next. */
const STEP_SECONDS = 3;

export type BehaviorOf = (container: Container) => Behavior | undefined;

export const argvOf = ({ command = [], args = [] }: Container): string[] => [...command, ...args];
const programOf = (argv: readonly string[]): string => argv[0]?.replace(/^(\/usr)?\/s?bin\//, '') ?? '';

const scriptOf = (argv: readonly string[]): string | undefined =>
  SHELL.test(programOf(argv)) && /^-\w*c\w*$/.test(argv[1] ?? '') ? argv[2] : undefined;

/** Is this one of the programs that Podscope runs itself, rather than the image's own? */
export function isFollowed(argv: readonly string[], image: string): boolean {
  // A shell that only starts one program, named by its path or followed by plain words, is that program.
  const [, only] =
    /^(?:exec )?(\/[\w./-]+|[a-z][\w.-]{4,})(?: [\w ./:=-]*)?$/.exec(scriptOf(argv)?.trim() ?? '') ?? [];
  const program = programOf(only === undefined || LONG_BUILTINS.test(only) ? argv : [only]);
  return argv.length > 0 && (isBareImage(image) || SHELL.test(program) || IMAGE_PROGRAMS.has(program));
}

/** How long a command takes that only prints, sleeps and exits. Nothing for any other. */
export function scriptSeconds(container: Container): number | undefined {
  const argv = argvOf(container);
  const program = programOf(argv);
  if (!isFollowed(argv, container.image)) return undefined;
  const script = scriptOf(argv) ?? [program, ...argv.slice(1)].join(' ');
  let seconds = 0;
  for (const command of script.split(/;|&&|\n/).map((part) => part.trim())) {
    const sleep = /^(?:exec )?sleep (\d+(?:\.\d+)?|infinity)s?$/.exec(command)?.[1];
    if (sleep !== undefined) seconds += sleep === 'infinity' ? Infinity : Number(sleep);
    else if (!INSTANT.test(command)) return undefined;
  }
  return seconds;
}

export const runsToEnd = (spec: PodSpec, container: Container, isJob: boolean): boolean =>
  !isSidecar(container) && (isJob || !spec.containers.includes(container));

const probesOf = (container: Container): Probe[] =>
  PROBE_TYPES.flatMap((type) => probeOf(container, type) ?? []);

/** By when the pod is ready, or its Job done, if all goes well. */
export function startSeconds(spec: PodSpec, isJob: boolean, behaviorOf: BehaviorOf): number {
  return allContainers(spec).reduce((total, container) => {
    const behavior = behaviorOf(container);
    const work = behavior ? toSeconds(behavior.exit?.after ?? 0) : (scriptSeconds(container) ?? 0);
    const probing = [container.startupProbe, container.readinessProbe].reduce(
      (sum, probe) => {
        const timing = probe && probeTiming(probe);
        return (
          sum + (timing ? timing.initialDelaySeconds + timing.periodSeconds * timing.successThreshold : 0)
        );
      },
      toSeconds(behavior?.healthyAfter ?? 0),
    );
    return total + STEP_SECONDS + (runsToEnd(spec, container, isJob) ? work : probing);
  }, 0);
}

function surelyPasses({ exec, httpGet, tcpSocket }: Probe, container: Container): boolean {
  const port = (httpGet ?? tcpSocket)?.port;
  if (typeof port === 'string') return container.ports?.some(({ name }) => name === port) ?? false;
  return !exec || !isFollowed(exec.command, container.image);
}

function surelyStarts(container: Container, mustEnd: boolean, behavior: Behavior | undefined): boolean {
  const { image, lifecycle } = container;
  const probes = probesOf(container);
  if (!parseImage(image) || lifecycle?.postStart || !probes.every((probe) => surelyPasses(probe, container)))
    return false;
  if (behavior) {
    const { exit, healthyAfter, unhealthyAfter } = behavior;
    return mustEnd ? exit?.code === 0 && !exit.oom : !exit && !healthyAfter && unhealthyAfter === undefined;
  }
  const argv = argvOf(container);
  if (!isFollowed(argv, image)) return !mustEnd;
  const seconds = scriptSeconds(container);
  if (seconds === undefined || /\b(exit|false|set)\b/.test(argv.join(' '))) return false;
  return mustEnd || (seconds >= 600 && probes.length === 0);
}

/** False wherever the pod's own commands, probes or deadline might keep it from getting ready or done. */
export const surelyGetsThere = (spec: PodSpec, isJob: boolean, behaviorOf: BehaviorOf): boolean =>
  spec.activeDeadlineSeconds === undefined &&
  allContainers(spec).every((container) =>
    surelyStarts(container, runsToEnd(spec, container, isJob), behaviorOf(container)),
  );

/** Does the command name a file in one of these volumes? */
export const runsFrom = (container: Container, volumes: readonly { name: string }[]): boolean =>
  (container.volumeMounts ?? []).some(
    ({ name, mountPath }) =>
      named(volumes, name) && argvOf(container).some((word) => word.includes(mountPath)),
  );

/** Does a probe look for a file that only the image's own program could have put there? */
export function looksForAppFile({ exec }: Probe, container: Container, hasBehavior: boolean): boolean {
  const text = exec?.command.join(' ') ?? '';
  if (
    !/(^|[ /"'])(cat|test|ls|stat|grep|find|\[\[?) /.test(text) ||
    !isFollowed(exec?.command ?? [], container.image)
  )
    return false;
  if (hasBehavior) return true;
  if (scriptSeconds(container) !== undefined) return false;
  const scripts = [...argvOf(container), ...(container.lifecycle?.postStart?.exec?.command ?? [])].join(' ');
  const paths = text.match(/(?<= )\/[\w./-]+/g) ?? [];
  return paths.length > 0 && !paths.some((path) => scripts.includes(path));
}
