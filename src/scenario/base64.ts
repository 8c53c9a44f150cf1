import { strFromU8 } from 'fflate';

/** Reads both the standard and the URL alphabet, padded or not. */
export function decodeBytes(encoded: string): Uint8Array | undefined {
  try {
    return Uint8Array.from(atob(encoded.replaceAll('-', '+').replaceAll('_', '/')), (char) =>
      char.charCodeAt(0),
    );
  } catch {
    return undefined;
  }
}

export function decodeBase64(encoded: string): string | undefined {
  const bytes = decodeBytes(encoded);
  return bytes && strFromU8(bytes);
}

export const encodeForUrl = (bytes: Uint8Array): string =>
  btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
