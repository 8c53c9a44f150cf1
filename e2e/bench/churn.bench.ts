// The churn workload beside the nearest peer, and how it scales. Each run is a new process, so the JIT is cold.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type Figure, percentile } from './measure.ts';

function medianOf(runs: number, script: string, ...args: number[]): { wallMs: number; rssMb: number } {
  const command = [fileURLToPath(new URL(`churn/${script}.mjs`, import.meta.url)), ...args.map(String)];
  const results = Array.from({ length: runs }, () =>
    JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' })),
  );
  return {
    wallMs: percentile(
      results.map(({ wallMs }) => wallMs),
      50,
    ),
    rssMb: percentile(
      results.map(({ rssMb }) => rssMb),
      50,
    ),
  };
}

export default function measure(): Figure[] {
  const own = medianOf(5, 'podscope', 110, 600);
  const peer = medianOf(3, 'peer');
  const scaled = (label: string, { wallMs, rssMb }: typeof own): Figure[] => [
    { label, value: wallMs / own.wallMs, unit: 'times the time', atMost: 12 },
    { label, value: rssMb / own.rssMb, unit: 'times the memory', atMost: 12 },
  ];
  return [
    { label: 'Podscope, 110 pods for 600 s', value: own.wallMs, unit: 'ms' },
    { label: 'The peer', value: peer.wallMs, unit: 'ms' },
    { label: 'Podscope', value: peer.wallMs / own.wallMs, unit: 'times as fast', atLeast: 30 },
    { label: "The peer's peak memory", value: peer.rssMb, unit: 'MB' },
    { label: "Podscope's", value: own.rssMb, unit: 'MB', atMost: Math.floor(peer.rssMb) },
    ...scaled('1,100 pods', medianOf(3, 'podscope', 1100, 600)),
    ...scaled('6,000 s', medianOf(3, 'podscope', 110, 6000)),
  ];
}
