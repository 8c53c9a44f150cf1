import type { Kernel } from '../kernel/kernel.ts';
import type { Micros } from '../kernel/time.ts';

/** Something that is out for as long as any of its overlapping outages lasts. */
export class Outage {
  private readonly active = new Set<object>();

  constructor(
    private readonly kernel: Kernel,
    private readonly onChange: (isOn: boolean) => void,
  ) {}

  isOn(): boolean {
    return this.active.size > 0;
  }

  begin(duration?: Micros): void {
    const outage = {};
    if (this.active.add(outage).size === 1) this.onChange(true);
    if (duration === undefined) return;
    this.kernel.at(this.kernel.now + duration, () => {
      if (this.active.delete(outage) && !this.isOn()) this.onChange(false);
    });
  }

  /** False if there was none. */
  end(): boolean {
    if (!this.isOn()) return false;
    this.active.clear();
    this.onChange(false);
    return true;
  }
}
