import type { Journal } from '../journal/journal.ts';
import { Signal } from '../kernel/signal.ts';
import { DEFAULT_NAMESPACE, staticPodName } from '../kubernetes/pods.ts';
import type { PodManifest, PodName } from '../kubernetes/types.ts';
import { CallError, type ManifestFolder } from '../kubelet/ports.ts';

const fileOf = ({ name, namespace }: PodName): string =>
  namespace === DEFAULT_NAMESPACE ? `${name}.yaml` : `${namespace}_${name}.yaml`;

/** The folder of static pod files, each named after its pod. */
export class ManifestFiles implements ManifestFolder {
  readonly changed = new Signal();
  private readonly files = new Map<string, PodManifest>();

  constructor(private readonly journal: Journal) {}

  read(): ReadonlyMap<string, PodManifest> {
    return this.files;
  }

  write(manifest: PodManifest): void {
    this.files.set(fileOf(manifest.metadata), manifest);
    this.announce(manifest.metadata, manifest);
  }

  remove(name: PodName): void {
    if (!this.files.delete(fileOf(name))) throw new CallError(`${fileOf(name)}: no such file`, 'NotFound');
    this.announce(name);
  }

  private announce({ name, namespace }: PodName, manifest?: PodManifest): void {
    const file = fileOf({ name, namespace });
    this.journal.write({
      kind: 'manifest',
      file,
      target: { name: staticPodName(name), namespace },
      manifest,
    });
    this.changed.notify();
  }
}
