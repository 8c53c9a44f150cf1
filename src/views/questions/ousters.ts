// The kubelet's own reasons for ending a pod that nobody has deleted.
import type { EntryOf } from '../../journal/entries.ts';
import type { Micros } from '../../kernel/time.ts';
import { timeText } from '../format.ts';
import type { History, PodHistory } from '../history.ts';
import type { Fact } from './answer.ts';
import { memoized } from './memoized.ts';
import { factAt } from './wording.ts';

export interface Ouster {
  readonly t: Micros;
  /** Completes "because ...". */
  readonly because: string;
  readonly facts: readonly Fact[];
  readonly advice: string;
}

function deadlineOuster({ log, first }: PodHistory, entry: EntryOf<'status'>): Ouster {
  const { activeDeadlineSeconds = 0 } = (log.last('desired', entry.t)?.object ?? first).spec;
  return {
    t: entry.t,
    because: `the pod outlived its activeDeadlineSeconds of ${activeDeadlineSeconds}`,
    facts: [
      ...factAt(log.all('status')[0], 'The kubelet took the pod on, and the deadline began to count.'),
      ...factAt(entry, 'The kubelet found the deadline passed, and failed the pod.', entry.status.message),
    ],
    advice: 'Pulls, mounts and init containers all count against the deadline. A pod that has passed it is never restarted.',
  };
}

const oustersOf = memoized((pod: PodHistory, history: History): Ouster[] => {
  const expired = pod.log.all('status').find(({ status }) => status.reason === 'DeadlineExceeded');
  return expired ? [deadlineOuster(pod, expired)] : [];
});

export const ousterOf = (history: History, pod: PodHistory, time: Micros): Ouster | undefined =>
  oustersOf(pod, history).find(({ t }) => t <= time);
