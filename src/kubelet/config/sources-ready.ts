// Models pkg/kubelet/config/sources.go.
import { Latch } from '../../kernel/signal.ts';
import type { Source } from './pod-config.ts';

/** Set once the sync loop has heard from every source. Until then an unknown pod may still be wanted. */
export class SourcesReady extends Latch {
  private readonly unseen = new Set<Source>(['api', 'file']);

  markSeen(source: Source): void {
    if (this.unseen.delete(source) && this.unseen.size === 0) this.set();
  }
}
