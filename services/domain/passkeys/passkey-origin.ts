/** Browsers give passkeys only to a host name, so the demo's `127.0.0.1` is taken as `localhost`. */
export function passkeyOrigin(publicUrl: string): string {
  const url = new URL(publicUrl);
  if (url.hostname === '127.0.0.1') url.hostname = 'localhost';
  return url.origin;
}
