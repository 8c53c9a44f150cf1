/** The site loads only its own files, runs no inline code and talks to nobody. Any page may embed it. */
export const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  ...['script', 'worker', 'style', 'font', 'img', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
