import { uploadScript } from '../../../services/inbox/files/script.ts';
import { PAGE_SECURITY_POLICY } from '../../../services/issuer/static-pages.ts';
import { scriptRule } from '../../../services/platform/http/client-layout.ts';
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

/**
 * The issuers' pages share an origin with the console, so a script of a broken issuer's could act in
 * an admin's session. A browser obeys this policy besides the issuer's own, whatever that one says.
 */
export function issuerHeaders(secure: boolean): Directives {
  const scripts = PAGE_SECURITY_POLICY.split('; ').find((rule) => rule.startsWith('script-src '))!;
  return [securityHeaders(secure), `add_header Content-Security-Policy "${scripts}" always;`];
}

/** The web inbox shares that origin too, and has one script. */
export function inboxHeaders(secure: boolean): Directives {
  return [
    securityHeaders(secure),
    `add_header Content-Security-Policy "${scriptRule(uploadScript())}" always;`,
  ];
}

/** Keeps each header single when a service sets it too. */
export function hideUpstreamSecurityHeaders(secure: boolean): Directives {
  return headersFor(secure).map(([name]) => `proxy_hide_header ${name};`);
}
