import { STATUS_CODES } from 'node:http';
import { PAGE_SECURITY_POLICY, staticPages } from '../../../services/issuer/static-pages.ts';
import type { Deployment } from '../deployment.ts';
import { block } from './directives.ts';
import { securityHeaders } from './security-headers.ts';

const PREFIX = '/.nginx/';
const RETRY_AFTER_SECONDS = 5;

type OwnAnswer = `${'unavailable' | 'too-many'}.${'html' | 'json'}` | 'too-large.json';

function problem(status: number, detail: string): string {
  return JSON.stringify({ type: 'about:blank', title: STATUS_CODES[status], status, detail });
}

/** What nginx says when no service does, by file name. */
export function ownAnswerFiles({
  office,
  botUsername,
  policies,
}: Deployment): Record<OwnAnswer, string> {
  const pages = staticPages({ office, botUsername });
  return {
    'unavailable.html': pages.unavailable,
    'too-many.html': pages.tooMany,
    'unavailable.json': problem(503, 'Talon is not available just now. Try again shortly.'),
    'too-many.json': problem(429, 'Too many requests from this address. Try again shortly.'),
    'too-large.json': problem(
      413,
      `The file is larger than the limit of ${policies.documents.maxSize} (maxSize in documents.yaml).`,
    ),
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
    `alias "${configDir}/";`,
    block('types', ['"text/html; charset=utf-8" html;', 'application/problem+json json;']),
    'etag off;',
    securityHeaders(secure),
    `add_header Content-Security-Policy "${PAGE_SECURITY_POLICY}" always;`,
    'add_header Cache-Control no-store always;',
    'add_header Retry-After $retry_after always;',
  ]);
}
