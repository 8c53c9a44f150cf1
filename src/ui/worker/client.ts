import { wrap } from 'comlink';
import type { engine as workerEngine } from './engine.ts';

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

export const engine = wrap<typeof workerEngine>(worker);

/** A worker that fails to load answers nothing, so every request is raced against this. */
export const engineFailure = new Promise<never>((_resolve, reject) => {
  worker.addEventListener('error', () =>
    reject(new Error('The simulation could not be loaded. Try reloading the page.')),
  );
});
