import { documentsPolicy } from '../../../services/domain/documents/policy.ts';
import { incomingPolicy } from '../../../services/domain/incoming/policy.ts';
import { linksPolicy } from '../../../services/domain/links/policy.ts';
import { INBOX_PATH, UPLOADS_PATH } from '../../../services/domain/web-inbox/paths.ts';
import { WEBHOOK_PATH } from '../../../services/platform/telegram/webhook.ts';
import { issuerNames, type Deployment } from '../deployment.ts';
import type { Placement } from '../placement.ts';
import { socketPath } from '../sockets.ts';
import { block, type Directives } from './directives.ts';
import { floodLimit } from './flood-limits.ts';
import { answerWith } from './own-answers.ts';
import { inboxHeaders, issuerHeaders } from './security-headers.ts';

const MIN_SEND_TIMEOUT_MS = 60_000;
const FILES_OF_FULL_SIZE_IN_A_FORM = 16;
const NO_SERVICE = [502, 504];

export function upstreams({ issuers }: Deployment, placement: Placement): Directives {
  const members = {
    issuer: issuerNames(issuers),
    bot: ['bot'],
    office: ['office'],
    inbox: ['inbox'],
  };
  return Object.entries(members).map(([upstream, names]) =>
    block(`upstream ${upstream}`, [
      `zone upstream_${upstream} 256k;`,
      // A dead socket refuses at once, so nothing is gained by shunning one that may be back.
      names.map((name) => `server "unix:${socketPath(placement, name)}" max_fails=0;`),
      'keepalive 128;',
      'keepalive_requests 100000;',
      // Shorter than the services' own, so that they never close a connection about to be used.
      'keepalive_timeout 60s;',
    ]),
  );
}

/** Nothing that passes through nginx is buffered or touches its disk, in either direction. */
export function proxying(): Directives {
  return [
    'proxy_http_version 1.1;',
    'proxy_set_header Connection "";',
    'proxy_set_header Host $http_host;',
    'proxy_set_header X-Real-IP $remote_addr;',
    'proxy_set_header X-Forwarded-For $remote_addr;',
    'proxy_set_header X-Forwarded-Proto $scheme;',
    'proxy_redirect off;',
    // By this header a service could have nginx give out its own files, the TLS key among them.
    'proxy_ignore_headers X-Accel-Redirect;',
    'proxy_buffering off;',
    'proxy_request_buffering off;',
    'proxy_max_temp_file_size 0;',
    // The size of each read, and of a TLS record. Every open download holds one such buffer.
    'proxy_buffer_size 16k;',
    // Unused without buffering, but nginx checks them against `proxy_buffer_size`.
    'proxy_buffers 4 16k;',
    'proxy_connect_timeout 5s;',
    'proxy_read_timeout 30s;',
    'proxy_next_upstream error timeout;',
    'client_max_body_size 16k;',
    'client_body_buffer_size 32k;',
  ];
}

export function routes({ policies, paced }: Deployment, secure: boolean): Directives {
  const { settleWindowMs } = linksPolicy.parse(policies.links);
  const { maxSize } = documentsPolicy.parse(policies.documents);
  return [
    block('location /', [
      paced && floodLimit('pages'),
      answerWith(503, 'unavailable.html', NO_SERVICE),
      answerWith(429, 'too-many.html', [429]),
      issuerHeaders(secure),
      'proxy_pass http://issuer;',
    ]),
    block('location /f/', [
      paced && floodLimit('transfers'),
      // Android's download manager tries again after 503, and gives up after 429, 502 and 504.
      answerWith(503, 'unavailable.html', [429, ...NO_SERVICE]),
      // A phone leaves the answer unread while it asks its owner what to do.
      `send_timeout ${Math.max(settleWindowMs, MIN_SEND_TIMEOUT_MS)}ms;`,
      issuerHeaders(secure),
      'proxy_pass http://issuer;',
    ]),
    block(`location ~ ^${UPLOADS_PATH}(/|$)`, [
      paced && floodLimit('inbox'),
      answerWith(503, 'unavailable.html', NO_SERVICE),
      answerWith(429, 'too-many.html', [429]),
      // The inbox limits each file of a form, and says so in the reader's words.
      `client_max_body_size ${incomingPolicy.parse(policies.incoming).maxSize * FILES_OF_FULL_SIZE_IN_A_FORM};`,
      'client_body_buffer_size 256k;',
      'proxy_read_timeout 300s;',
      inboxHeaders(secure),
      'proxy_pass http://inbox;',
    ]),
    block(`location ~ ^${INBOX_PATH}(/|$)`, [
      paced && floodLimit('inbox'),
      answerWith(503, 'unavailable.html', NO_SERVICE),
      answerWith(429, 'too-many.html', [429]),
      inboxHeaders(secure),
      'proxy_pass http://inbox;',
    ]),
    block(`location = ${WEBHOOK_PATH}`, [
      paced && floodLimit('webhook'),
      answerWith(503, 'unavailable.json', NO_SERVICE),
      answerWith(429, 'too-many.json', [429]),
      'client_max_body_size 1m;',
      'proxy_pass http://bot;',
    ]),
    block('location /api/', [
      paced && floodLimit('api'),
      answerWith(503, 'unavailable.json', NO_SERVICE),
      answerWith(429, 'too-many.json', [429]),
      answerWith(413, 'too-large.json', [413]),
      answerWith(400, 'malformed.json', [400]),
      // curl leaves `?name=Счёт.pdf` as typed, and Node would refuse that without a word.
      block('if ($request_uri ~ "[^!-~]")', ['return 400;']),
      `client_max_body_size ${maxSize};`,
      'client_body_buffer_size 256k;',
      // The office syncs a whole upload to disk before it answers.
      'proxy_read_timeout 300s;',
      'proxy_pass http://office;',
    ]),
    block('location ~ ^/console(/|$)', [
      paced && floodLimit('api'),
      answerWith(503, 'unavailable.html', NO_SERVICE),
      answerWith(429, 'too-many.html', [429]),
      // A form may carry several files. The office limits each, and says so in the reader's words.
      `client_max_body_size ${maxSize * FILES_OF_FULL_SIZE_IN_A_FORM};`,
      'client_body_buffer_size 256k;',
      'proxy_read_timeout 300s;',
      'proxy_pass http://office;',
    ]),
  ];
}
