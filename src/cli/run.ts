import { toSeconds } from '../kernel/time.ts';
import { parseScenario } from '../scenario/parse.ts';
import type { RunOptions } from '../scenario/scenario.ts';
import { simulate } from '../simulation/simulation.ts';
import { explain } from '../views/explain/explanation.ts';
import { spanText } from '../views/format.ts';
import { History } from '../views/history.ts';
import { momentAt } from '../views/moment.ts';
import { type Line, narrate } from '../views/narration.ts';
import { traceOf } from '../views/trace.ts';
import { printable } from './terminal.ts';

function timelineOf(history: History): string[] {
  const { title, kubelet, seed, duration } = history.run;
  const lines = narrate(history);
  const podWidth = lines.reduce((width, { pod }) => Math.max(width, pod.length), 3);
  const row = (time: string, { pod, speaker, text }: Record<Exclude<keyof Line, 't'>, string>): string =>
    `${time.padStart(9)}  ${pod.padEnd(podWidth)}  ${speaker.padEnd(7)}  ${text.trimEnd()}`;
  const end = momentAt(history, duration);
  return [
    `${title ?? 'Podscope'} (kubelet ${kubelet}, seed ${seed})`,
    '',
    row('SECONDS', { pod: 'POD', speaker: 'FROM', text: 'WHAT' }),
    ...lines.map((line) => row(toSeconds(line.t).toFixed(3), line)),
    '',
    `After ${spanText(duration)}:`,
    ...end.pods.map((pod) => {
      const { situation, because } = explain(end, pod, duration);
      return `  ${pod.history.label}: ${situation}${because === undefined ? '' : `, because ${because}`}.`;
    }),
  ];
}

export function printRun(text: string, { json, options }: { json: boolean; options: RunOptions }): string {
  const history = new History(simulate(parseScenario(text, options)));
  if (!json) return `${timelineOf(history).map(printable).join('\n')}\n`;
  // The trace has no place for notes, and they must not be lost.
  for (const { speaker, text: note } of narrate(history))
    if (speaker === 'note') process.stderr.write(`note: ${printable(note)}\n`);
  return `${traceOf(history.run)
    .map((record) => printable(JSON.stringify(record)))
    .join('\n')}\n`;
}
