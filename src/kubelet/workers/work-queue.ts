// Models pkg/kubelet/util/queue/work_queue.go.
import type { Kernel } from '../../kernel/kernel.ts';
import { Signal } from '../../kernel/signal.ts';
import type { Micros } from '../../kernel/time.ts';

/** One reminder for each pod. A new one replaces the old, even if it is later. */
export class WorkQueue {
  readonly due = new Signal();
  private readonly reminders = new Map<string, { at: Micros; cause: number }>();
  private readonly dueUids = new Set<string>();

  constructor(private readonly kernel: Kernel) {}

  remind(uid: string, delay: Micros): void {
    const reminder = { at: this.kernel.now + delay, cause: this.kernel.cause };
    this.reminders.set(uid, reminder);
    this.dueUids.delete(uid);
    // A reminder is due strictly after its time.
    this.kernel.at(reminder.at + 1, () => {
      if (this.reminders.get(uid) !== reminder) return;
      this.dueUids.add(uid);
      this.due.notify();
    });
  }

  takeDue(): { uid: string; cause: number }[] {
    const due = [...this.dueUids].map((uid) => ({ uid, cause: this.reminders.get(uid)?.cause ?? 0 }));
    for (const { uid } of due) this.reminders.delete(uid);
    this.dueUids.clear();
    return due;
  }
}
