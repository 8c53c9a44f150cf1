import { distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?`, or nothing if no known word is close. */
export function suggestion(word: string, known: readonly string[]): string {
  const [best] = known
    .map((candidate) => ({ candidate, edits: distance(word.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= Math.max(1, Math.ceil(word.length / 4)))
    .sort((a, b) => a.edits - b.edits);
  return best ? ` Did you mean "${best.candidate}"?` : '';
}
