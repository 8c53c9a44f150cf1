import { MAX_TEXT_BYTES, TOO_LONG } from '../limits.ts';
import { ScenarioError } from '../error.ts';

/** No longer file can hold a text within the limit, even as UTF-16. */
export const MAX_FILE_BYTES = 2 * MAX_TEXT_BYTES + 2;

/** Without a mark, UTF-16 shows in the zero byte beside each ASCII character. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const zero = bytes.subarray(0, 200).indexOf(0);
  if (zero < 0) return 'utf-8';
  return zero % 2 === 0 ? 'utf-16be' : 'utf-16le';
}

/** The text of a file in UTF-8, UTF-16 or, failing those, Windows-1252. Throws a ScenarioError if too long. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes.length > MAX_FILE_BYTES) throw new ScenarioError(TOO_LONG);
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
