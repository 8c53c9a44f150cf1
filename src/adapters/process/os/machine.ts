import type { Kernel } from '../../../kernel/kernel.ts';
import { Signal } from '../../../kernel/signal.ts';
import type { ContainerFiles } from './files.ts';
import type { Process, Program } from './process.ts';
import type { Stream } from './streams.ts';

/** A command that the runtime started, with all that descends from it. */
export interface Session {
  /** For notes: "the command of app", "an exec probe of app". */
  readonly title: string;
  /** What runs in place of a program that only the image or the real busybox has. */
  readonly standIn: (kind: 'unknown' | 'unmodelled') => Program;
  /** Ends the session's processes, and lets the container's behavior take over. */
  readonly fallBack: (reason: string) => void;
}

/** What the processes of one container share. */
export class Machine {
  readonly processes = new Map<number, Process>();
  /** A process has ended, closed a stream or written to a pipe. */
  readonly changed = new Signal();
  /** As in a real container, the runtime's own threads use up the first few. */
  private lastPid = 6;

  constructor(
    readonly kernel: Kernel,
    readonly files: ContainerFiles,
    readonly hostname: string,
    readonly note: (text: string) => void,
  ) {}

  nextPid(): number {
    return this.processes.has(1) ? ++this.lastPid : 1;
  }

  isOpen(stream: Stream): boolean {
    for (const process of this.processes.values()) if (process.holds(stream)) return true;
    return false;
  }

  discard(session: Session): void {
    for (const process of [...this.processes.values()]) if (process.session === session) process.discard();
  }
}
