import { Counter, Gauge, type Registry } from 'prom-client';
import type { LinkChange } from '../domain/links/rules/link-change.ts';
import { REFUSAL_REASONS, type RefusalReason } from '../domain/links/rules/refusal.ts';

const COUNTED_EVENTS = ['claimed', 'spent', 'sent', 'interrupted', 'resumed', 'repeated'];

export interface IssuerMetrics {
  committed: (change: LinkChange) => void;
  refused: (reason: RefusalReason) => void;
  misses: Counter;
  unreadable: Counter;
  writtenBytes: Counter;
  openStreams: Gauge;
}

export function createIssuerMetrics(registry: Registry): IssuerMetrics {
  const registers = [registry];
  const counter = (name: string, help: string): Counter => new Counter({ name, help, registers });
  const events = new Counter({
    name: 'talon_link_events_total',
    help: 'Journal events that this issuer committed, by type. A bundle counts once.',
    labelNames: ['type'],
    registers,
  });
  const refusals = new Counter({
    name: 'talon_link_refusals_total',
    help: 'Refused requests for known links, by reason.',
    labelNames: ['reason'],
    registers,
  });
  for (const type of COUNTED_EVENTS) events.inc({ type }, 0);
  for (const reason of REFUSAL_REASONS) refusals.inc({ reason }, 0);
  return {
    committed(change) {
      for (const { type } of change.events) if (type !== 'refused') events.inc({ type });
    },
    refused: (reason) => refusals.inc({ reason }),
    misses: counter(
      'talon_link_misses_total',
      'Requests for tokens and attempts that do not exist.',
    ),
    unreadable: counter('talon_unreadable_documents_total', 'Failed reads of stored documents.'),
    writtenBytes: counter('talon_sent_bytes_total', 'Bytes of documents handed to nginx.'),
    openStreams: new Gauge({
      name: 'talon_open_streams',
      help: 'Transfers in progress.',
      registers,
    }),
  };
}
