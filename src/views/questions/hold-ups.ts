// What a start or an end that is over spent its time waiting for.
import type { Entry } from '../../journal/entries.ts';
import { type Micros, SECOND } from '../../kernel/time.ts';
import { type Blocker, blockersOf } from '../explain/blockers.ts';
import type { History, PodHistory } from '../history.ts';
import { momentAt } from '../moment.ts';
import { memoized } from './memoized.ts';

const WORTH_TELLING = 3 * SECOND;
/** Of a wait with more changes than this, some are skipped, and its length is less exact. */
const MOST_LOOKS = 100;

export interface HoldUp {
  readonly t: Micros;
  readonly length: Micros;
  readonly blocker: Blocker;
}

/** The same run with only the pods of one name, so that a moment of it costs the same however many there are. */
const narrowedTo = (history: History, { subject }: PodHistory): History =>
  Object.assign(Object.create(history) as History, {
    subjects: new Map([[subject.name, subject]]),
    pods: new Map(subject.pods.map((pod) => [pod.uid, pod])),
  });

/** From a time until an entry, longest first. The grace period is left to its own question. */
export const holdUpsUntil = memoized(
  (end: Entry, from: Micros, history: History, pod: PodHistory): HoldUp[] => {
    if (end.t - from < WORTH_TELLING) return [];
    const changes = [...pod.log.entries, ...history.node.all('apiLink'), ...history.node.all('kubelet')]
      .filter(({ t, kind }) => t > from && t < end.t && kind !== 'log')
      .map(({ t }) => t);
    const all = [...new Set([from, ...changes])].sort((a, b) => a - b);
    const gapAfter = (index: number): Micros => (all[index + 1] ?? end.t) - (all[index] ?? from);
    const looks = all.filter(
      (_, index) => all.length <= MOST_LOOKS || gapAfter(index) >= (end.t - from) / all.length,
    );
    const step = Math.ceil(looks.length / MOST_LOOKS);
    const narrowed = narrowedTo(history, pod);
    const found = new Map<string, HoldUp>();
    for (let index = 0; index < looks.length; index += step) {
      const t = looks[index] ?? from;
      const moment = momentAt(narrowed, t);
      const now = moment.pods.find((other) => other.history === pod);
      const [blocker] = now ? blockersOf(moment, now) : [];
      if (!blocker || blocker.timers?.some(({ label }) => label === 'SIGKILL' || label === 'grace ends'))
        continue;
      const known = found.get(blocker.because) ?? { t, length: 0, blocker };
      found.set(blocker.because, { ...known, length: known.length + (looks[index + step] ?? end.t) - t });
    }
    return [...found.values()]
      .filter(({ length }) => length >= WORTH_TELLING)
      .sort((a, b) => b.length - a.length);
  },
);
