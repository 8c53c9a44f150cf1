import { type Remote, wrap } from 'comlink';
import type { Engine, Extras, Outcome } from './engine.ts';

export class Cancelled extends Error {}

/** A worker that is started when it is first asked, and again after it has been stopped or has crashed. */
export class EngineClient {
  private running: { worker: Worker; remote: Remote<Engine> } | undefined;
  /** A worker that is gone answers nothing, so whoever waits for it is told from here. */
  private readonly waiting = new Set<(error: Error) => void>();

  start(): Remote<Engine> {
    if (this.running) return this.running.remote;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', ({ message }) =>
      this.stop(new Error(message || 'The simulation could not be loaded. Try reloading the page.')),
    );
    this.running = { worker, remote: wrap<Engine>(worker) };
    return this.running.remote;
  }

  ask<Answer>(question: (worker: Remote<Engine>) => Promise<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      question(this.start())
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  call<Name extends keyof Extras>(
    name: Name,
    ...input: Parameters<Extras[Name]>
  ): Promise<ReturnType<Extras[Name]>> {
    return this.ask((worker) => worker.extra(name, input)) as Promise<ReturnType<Extras[Name]>>;
  }

  stop(reason: Error = new Cancelled('Its text is below.')): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.waiting) reject(reason);
    this.waiting.clear();
  }
}

export const engine = new EngineClient();

export const runText = (text: string): Promise<Outcome> => engine.ask<Outcome>((worker) => worker.run(text));
