import type { ReactElement } from 'react';

/** Replicas differ at the end of their names, so that is kept. */
const ENDING = /-\w{1,5}( #\d+)?$| #\d+$/;

/** A pod's name for a space of about so many letters: without its namespace if need be, and cut in the middle. */
export function ShortName({ name, room }: { name: string; room: number }): ReactElement {
  const bare = name.length > room ? name.slice(name.indexOf('/') + 1) : name;
  const ending = ENDING.exec(bare)?.[0] ?? '';
  const head = Math.max(room - ending.length - 1, 3);
  const fits = bare.length <= head + ending.length + 1;
  return <span title={name}>{fits ? bare : `${bare.slice(0, head)}…${ending}`}</span>;
}
