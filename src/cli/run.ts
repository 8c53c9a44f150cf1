import { toSeconds } from '../kernel/time.ts';
import { parseScenario } from '../scenario/parse.ts';
import type { RunOptions } from '../scenario/call.ts';
import { simulate } from '../simulation/simulation.ts';
import { History } from '../views/history.ts';
import { type Line, narrate } from '../views/narration.ts';
import { traceOf } from '../views/trace.ts';
import { reportOf } from './report.ts';
import { printable } from './terminal.ts';

function timelineOf(history: History, lines: readonly Line[]): string[] {
  const { title, kubelet, seed } = history.run;
  const podWidth = lines.reduce((width, { pod }) => Math.max(width, pod.length), 3);
  const row = (time: string, { pod, speaker, text }: Record<Exclude<keyof Line, 't'>, string>): string =>
    `${time.padStart(9)}  ${pod.padEnd(podWidth)}  ${speaker.padEnd(7)}  ${text.trimEnd()}`;
  return [
    `${title ?? 'Podscope'} (kubelet ${kubelet}, seed ${seed})`,
    '',
    row('SECONDS', { pod: 'POD', speaker: 'FROM', text: 'WHAT' }),
    ...lines.map((line) => row(toSeconds(line.t).toFixed(3), line)),
  ];
}

export function printRun(text: string, { json, options }: { json: boolean; options: RunOptions }): string {
  const history = new History(simulate(parseScenario(text, options)));
  const lines = narrate(history);
  const notes = lines.flatMap((line) => (line.speaker === 'note' ? line.text : []));
  if (!json)
    return `${[...timelineOf(history, lines), ...reportOf(history, notes)].map(printable).join('\n')}\n`;
  // The trace has no place for notes, and they must not be lost.
  for (const note of notes) process.stderr.write(`note: ${printable(note)}\n`);
  return `${traceOf(history.run)
    .map((record) => printable(JSON.stringify(record)))
    .join('\n')}\n`;
}
