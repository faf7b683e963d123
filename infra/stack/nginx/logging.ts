import { INBOX_PATH } from '../../../services/domain/web-inbox/paths.ts';
import { CHALLENGE_PATH } from '../../../services/keeper/certificates/layout.ts';
import { WEBHOOK_PATH } from '../../../services/platform/telegram/webhook.ts';
import { block, type Directives } from './directives.ts';

/** Nothing here is text of the requester's choosing. */
const FIELDS = {
  time: '"$time_iso8601"',
  service: '"nginx"',
  address: '"$remote_addr"',
  method: '"$known_method"',
  route: '"$route_class"',
  status: '"$status"',
  bytes: '$body_bytes_sent',
  seconds: '$request_time',
  upstreamStatus: '"$upstream_status"',
  flood: '"$limit_req_status"',
};

/** Paths hold tokens, and so may a query, a Referer or a User-Agent. None of them is ever logged. */
export function logging(): Directives {
  const fields = Object.entries(FIELDS).map(([name, value]) => `"${name}":${value}`);
  return [
    block('map $request_uri $route_class', [
      '~^/d/ page;',
      '~^/f/ transfer;',
      `~^${INBOX_PATH} inbox;`,
      '~^/api/ api;',
      '~^/console console;',
      `~^${CHALLENGE_PATH} challenge;`,
      `${WEBHOOK_PATH} webhook;`,
      'default other;',
    ]),
    block('map $request_method $known_method', [
      '~^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$ $request_method;',
      'default other;',
    ]),
    `log_format safe escape=json '{${fields.join(',')}}';`,
    'access_log /dev/stdout safe;',
    // An error about a request quotes the request line, at any level. Faults of the start and of
    // the processes go to the top-level log, which knows of no request.
    'error_log /dev/null emerg;',
  ];
}
