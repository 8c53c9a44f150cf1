import type { Entry, EntryBody } from './entries.ts';

type IsOnDisk = (uid: string, volumeName: string) => boolean;

/** What an entry is the latest word on, and the entry that would end that, unless it is over already. */
function endingOf(entry: Entry, isOnDisk: IsOnDisk): [string, EntryBody | false] | undefined {
  if (entry.kind === 'runtimeHealth')
    return [entry.kind, entry.faults.length > 0 && { ...entry, faults: [] }];
  if (entry.kind === 'threshold')
    return [JSON.stringify(entry.threshold), entry.met && { ...entry, met: false }];
  if (!('pod' in entry) || !entry.pod) return undefined;
  const { pod } = entry;
  switch (entry.kind) {
    case 'wait':
      return [`wait ${entry.id}`, { kind: 'waitEnd', pod, waitId: entry.id }];
    case 'waitEnd':
      return [`wait ${entry.waitId}`, false];
    case 'worker':
      return [
        `worker ${pod.uid}`,
        entry.state !== 'forgotten' && { kind: 'worker', pod, state: 'forgotten', lost: true },
      ];
    case 'status':
    case 'statusDropped':
      return [`status ${pod.uid}`, entry.kind === 'status' && { kind: 'statusDropped', pod, why: 'lost' }];
    case 'probe':
      return [
        `probe ${pod.uid} ${entry.container} ${entry.type}`,
        entry.outcome !== 'stopped' && { ...entry, outcome: 'stopped', threshold: 0, output: undefined },
      ];
    case 'volume': {
      const { name, state } = entry;
      const leavesNoTrace = state !== 'unmounted' && !isOnDisk(pod.uid, name);
      return [
        `volume ${pod.uid} ${name}`,
        leavesNoTrace && { kind: 'volume', pod, name, state: 'unmounted' },
      ];
    }
    default:
      return undefined;
  }
}

/** The entries that end all that the kubelet has kept only in its memory since it started. */
export function lostWithKubelet(entries: readonly Entry[], isOnDisk: IsOnDisk): EntryBody[] {
  const start = entries.findLastIndex((entry) => entry.kind === 'kubelet' && entry.running);
  const endings = new Map<string, EntryBody | false>();
  for (const entry of entries.slice(start)) {
    const ending = endingOf(entry, isOnDisk);
    if (ending) endings.set(...ending);
  }
  return [...endings.values()].filter((ending) => ending !== false);
}
