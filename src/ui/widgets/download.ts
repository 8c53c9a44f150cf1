/** Long enough for the browser to have begun reading it. */
const KEEP_URL_MS = 10_000;

export function download(title: string | undefined, ending: string, text: string): void {
  const stem =
    (title ?? '')
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 60) ?? 'podscope';
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
