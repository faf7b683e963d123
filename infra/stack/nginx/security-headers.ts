import type { Directives } from './directives.ts';

function headersFor(secure: boolean): [string, string][] {
  return Object.entries({
    // `no-referrer` would make a form's Origin `null`. This gives away the origin and no path.
    'Referrer-Policy': 'strict-origin',
    'X-Content-Type-Options': 'nosniff',
    'X-Frame-Options': 'DENY',
    'X-Robots-Tag': 'noindex, nofollow',
    ...(secure && { 'Strict-Transport-Security': 'max-age=31536000' }),
  });
}

/** A block that adds any header of its own inherits none, so it must list these again. */
export function securityHeaders(secure: boolean): Directives {
  return headersFor(secure).map(([name, value]) => `add_header ${name} "${value}" always;`);
}

/** Keeps each header single when a service sets it too. */
export function hideUpstreamSecurityHeaders(secure: boolean): Directives {
  return headersFor(secure).map(([name]) => `proxy_hide_header ${name};`);
}
