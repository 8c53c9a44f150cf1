// npx tsx e2e/conformance/figures.ts: prints the table of docs/fidelity.md.
import { conforms, missesOf, SEEDS } from './judge.ts';
import { recordingsOf, scenarios } from './suite.ts';

const groups = [...new Set(scenarios.map(({ group }) => group))];
const rows = [
  ...groups.map((group) => ({ kubelet: '1.34', group })),
  ...['1.25', '1.21', '1.17'].map((kubelet) => ({ kubelet, group: undefined })),
];

console.log('| Release | Group | Real runs | Scenarios that conform | Seeds that conform | Misses |');
console.log('| --- | --- | --- | --- | --- | --- |');
for (const { kubelet, group } of rows) {
  const results = scenarios
    .filter((scenario) => scenario.group === (group ?? scenario.group))
    .flatMap((scenario) => {
      const runs = recordingsOf(scenario.name, kubelet)?.length;
      return runs ? { name: scenario.name, runs, misses: missesOf(scenario, kubelet) } : [];
    });
  const missed = results.filter(({ misses }) => !conforms(misses));
  const seeds = results.length * SEEDS.length;
  const cells = [
    kubelet,
    group ? `\`${group}\`` : 'all',
    results.reduce((sum, { runs }) => sum + runs, 0),
    `${results.length - missed.length} of ${results.length}`,
    `${seeds - results.flatMap(({ misses }) => misses).length} of ${seeds}`,
    missed.map(({ name }) => `\`${name}\``).join(', ') || 'none',
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
