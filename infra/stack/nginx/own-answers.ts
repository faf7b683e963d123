import { documentsPolicy } from '../../../services/domain/documents/policy.ts';
import { PAGE_SECURITY_POLICY, staticPages } from '../../../services/issuer/static-pages.ts';
import { Problem } from '../../../services/office/problems.ts';
import type { Deployment } from '../deployment.ts';
import { block } from './directives.ts';
import { securityHeaders } from './security-headers.ts';

const PREFIX = '/.nginx/';
const RETRY_AFTER_SECONDS = 5;

type OwnAnswer =
  `${'unavailable' | 'too-many'}.${'html' | 'json'}` | `${'too-large' | 'malformed'}.json`;

/** What nginx says when no service does, by file name. */
export function ownAnswerFiles({ office, policies }: Deployment): Record<OwnAnswer, string> {
  const pages = staticPages({ office });
  const { maxSize } = documentsPolicy.parse(policies.documents);
  const tooLarge =
    `The file is over the limit of ${policies.documents.maxSize}, which is ` +
    `${maxSize.toLocaleString('en')} bytes (maxSize in documents.yaml), so nothing was stored.`;
  return {
    'unavailable.html': pages.unavailable,
    'too-many.html': pages.tooMany,
    'unavailable.json': JSON.stringify(
      new Problem('unavailable', 'The service does not answer. Try again shortly.'),
    ),
    'too-many.json': JSON.stringify(
      new Problem(
        'too-many-requests',
        'This address has sent too many requests. Try again shortly.',
      ),
    ),
    'malformed.json': JSON.stringify(
      new Problem(
        'invalid-request',
        'This is not valid HTTP. Percent-encode any letters outside ASCII in the URL.',
      ),
    ),
    'too-large.json': JSON.stringify(new Problem('too-large', tooLarge)),
  };
}

export function answerWith(status: number, file: OwnAnswer, insteadOf: number[]): string {
  return `error_page ${insteadOf.join(' ')} =${status} ${PREFIX}${file};`;
}

export function retryAfterMap(): string {
  return block('map $status $retry_after', [`~^(429|503)$ ${RETRY_AFTER_SECONDS};`]);
}

export function ownAnswerLocation(configDir: string, secure: boolean): string {
  return block(`location ${PREFIX}`, [
    'internal;',
    // The size is checked again here, and would turn any answer to an upload into a bare 413.
    'client_max_body_size 0;',
    `alias "${configDir}/";`,
    block('types', ['"text/html; charset=utf-8" html;', 'application/problem+json json;']),
    'etag off;',
    securityHeaders(secure),
    `add_header Content-Security-Policy "${PAGE_SECURITY_POLICY}" always;`,
    'add_header Cache-Control no-store always;',
    'add_header Retry-After $retry_after always;',
  ]);
}
