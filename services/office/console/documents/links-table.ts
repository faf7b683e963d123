import { PARTICULARS_WORDING } from '../../../domain/journal/particulars-wording.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import type { AnswerOf } from '../caller.ts';
import type { Reader } from '../page.ts';
import { badge, table, time, type Tone } from '../parts.ts';
import { DOCUMENT_WORDING } from './wording.ts';

export type Link = AnswerOf<'listLinks'>['links'][number] & { accountName: string };

const TONES: Record<Link['state'], Tone> = {
  free: 'plain',
  busy: 'warn',
  spent: 'good',
  exhausted: 'bad',
  expired: 'plain',
  revoked: 'plain',
};

/** The links that reached an account, newest first. The document's history tells of the others. */
export function linksTable(reader: Reader, links: Link[]): Html {
  const words = DOCUMENT_WORDING[reader.language];
  const state = ({ state, sentAt }: Link): Html =>
    state === 'spent' && !sentAt
      ? badge('warn', words.unfinished)
      : badge(TONES[state], words.states[state]);
  const breaks = ({ returns }: Link): Html | false =>
    returns > 0 && html`<small>${words.breaks(returns)}</small>`;
  const bundle = ({ bundled }: Link): Html | false =>
    bundled !== null &&
    html`<small>${PARTICULARS_WORDING[reader.language].bundled(bundled)}</small>`;
  return table(
    links.filter(({ undelivered }) => !undelivered).toReversed(),
    [
      [reader.words.account, (link) => link.accountName],
      [words.state, (link) => [state(link), breaks(link)]],
      [words.issued, (link) => [time(reader, link.issuedAt), bundle(link)]],
      [words.expires, (link) => time(reader, link.expiresAt)],
      [words.handedOver, (link) => time(reader, link.sentAt)],
    ],
    words.noLinks,
  );
}
