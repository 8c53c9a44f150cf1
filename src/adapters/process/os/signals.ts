/** By their numbers on Linux. 0 is only a shell's name for its own end. */
const SIGNALS = (
  'EXIT HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP ' +
  'TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS'
).split(' ');

export const HARMLESS_SIGNALS = ['EXIT', 'CHLD', 'CONT', 'URG', 'WINCH'];
export const STOPPING_SIGNALS = ['STOP', 'TSTP', 'TTIN', 'TTOU'];

/** `15`, `term` and `SIGTERM` are all `TERM`. */
export function signalNamed(text: string): string | undefined {
  if (/^\d+$/.test(text)) return SIGNALS[Number(text)];
  const name = text.toUpperCase().replace(/^SIG/, '');
  return SIGNALS.includes(name) ? name : undefined;
}

export const statusAfter = (signal: string): number => 128 + SIGNALS.indexOf(signal);
