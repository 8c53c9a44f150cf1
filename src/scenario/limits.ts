export const MAX_TEXT_BYTES = 8 * 1024 * 1024;
