import { ApiLink } from '../adapters/api/api-link.ts';
import { ApiServer } from '../adapters/api/api-server.ts';
import { Calls } from '../adapters/calls.ts';
import { CsiDriver } from '../adapters/csi-driver.ts';
import { Disk } from '../adapters/disk.ts';
import { Faults } from '../adapters/faults.ts';
import { ManifestFiles } from '../adapters/manifest-files.ts';
import { NodeHost } from '../adapters/node-host.ts';
import { behaviorKeys } from '../adapters/process/behavior.ts';
import { ImageStore } from '../adapters/runtime/image-store.ts';
import { Network } from '../adapters/runtime/network.ts';
import { Runtime } from '../adapters/runtime/runtime.ts';
import type { Journal } from '../journal/journal.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { Ports } from '../kubelet/ports.ts';
import { type Release, releaseOf } from '../kubernetes/releases/resolve.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { Supervisor } from './supervisor.ts';

/** One node and its API server: the adapters, with a kubelet wired to them. */
export class World {
  readonly faults: Faults;
  readonly server: ApiServer;
  readonly link: ApiLink;
  readonly manifests: ManifestFiles;
  readonly runtime: Runtime;
  readonly host: NodeHost;
  readonly supervisor = new Supervisor(this);
  readonly ports: Ports;
  readonly release: Release;
  private readonly noted = new Set<string>();

  constructor(
    readonly kernel: Kernel,
    readonly journal: Journal,
    { behaviors, missingImages, kubelet, fixes, allocatable }: Scenario,
  ) {
    this.release = releaseOf(kubelet, fixes);
    const { traits } = this.release;
    const disk = new Disk();
    this.faults = new Faults(kernel, journal);
    const calls = new Calls(kernel, journal, this.faults);
    this.server = new ApiServer(kernel, journal, traits);
    this.link = new ApiLink(calls, this.server, traits.apiRate);
    this.manifests = new ManifestFiles(journal);
    this.runtime = new Runtime(
      {
        calls,
        disk,
        behaviorOf: (pod, container) =>
          behaviorKeys(pod, container)
            .map((key) => behaviors.get(key))
            .find(Boolean),
        note: this.noteOnce,
      },
      new ImageStore(calls, missingImages),
    );
    this.host = new NodeHost(calls, disk, this.runtime, allocatable);
    this.ports = {
      api: this.link,
      manifests: this.manifests,
      runtime: this.runtime,
      network: new Network(calls, this.runtime),
      volumeDriver: new CsiDriver(calls, disk),
      host: this.host,
    };
  }

  readonly noteOnce = (text: string): void => {
    if (!this.noted.has(text)) this.journal.aside({ kind: 'note', text });
    this.noted.add(text);
  };
}
