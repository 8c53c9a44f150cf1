import type { Task } from '../../../kernel/task.ts';
import { bounded, LIMITS } from './limits.ts';
import type { Machine } from './machine.ts';
import type { Process } from './process.ts';

/** What a file descriptor leads to. */
export interface Stream {
  readonly isPipe?: boolean;
  write?(text: string, writer: Process): void;
  /** One line with its newline, or what is left, or '' at the end. */
  readLine?(): Task<string>;
}

export type Descriptors = ReadonlyMap<number, Stream>;

export const NOWHERE: Stream = {};

const firstLine = (text: string): string => text.slice(0, text.indexOf('\n') + 1 || text.length);

export function textSource(text: string, onRead?: () => void): Stream {
  let rest = text;
  return {
    *readLine(): Task<string> {
      yield* [];
      onRead?.();
      const line = firstLine(rest);
      rest = rest.slice(line.length);
      return line;
    },
  };
}

export function* readAll(stream: Stream | undefined): Task<string> {
  let text = '';
  while (stream?.readLine) {
    const line = yield* stream.readLine();
    if (line === '') break;
    text = bounded(text + line);
  }
  return text;
}

export function pipe(machine: Machine): { reader: Stream; writer: Stream } {
  let buffer = '';
  const writer: Stream = {
    isPipe: true,
    write(text, process): void {
      if (machine.isOpen(reader)) buffer = bounded(buffer + text);
      else process.signal('PIPE');
      machine.changed.notify();
    },
  };
  const reader: Stream = {
    *readLine(): Task<string> {
      while (!buffer.includes('\n') && machine.isOpen(writer)) yield* machine.changed.wait();
      const line = firstLine(buffer);
      buffer = buffer.slice(line.length);
      return line;
    },
  };
  return { reader, writer };
}

/** The container's log, line by line. */
export class Log implements Stream {
  private unfinished = '';
  private lines = 0;

  constructor(
    private readonly log: (line: string) => void,
    private readonly onCut: () => void,
  ) {}

  write(text: string): void {
    if (this.lines > LIMITS.logLines) return;
    const lines = (this.unfinished + text).split('\n');
    this.unfinished = (lines.pop() ?? '').slice(0, LIMITS.logLine + 1);
    for (const line of lines) {
      if (++this.lines > LIMITS.logLines || line.length > LIMITS.logLine) this.onCut();
      if (this.lines > LIMITS.logLines) return;
      this.log(line.slice(0, LIMITS.logLine));
    }
  }

  flush(): void {
    if (this.unfinished !== '') this.write('\n');
  }
}
