import { Counter, type Registry } from 'prom-client';
import { ISSUANCE_KINDS } from './issue-link.ts';

/** For each service that makes links. Every series exists from the start, so that an alert sees its first increase. */
export function linkRequestCounter(registry: Registry): Counter<'outcome'> {
  const counter = new Counter({
    name: 'talon_link_requests_total',
    help: 'Requests for a link, by what came of them.',
    labelNames: ['outcome'],
    registers: [registry],
  });
  for (const outcome of ISSUANCE_KINDS) counter.inc({ outcome }, 0);
  return counter;
}
