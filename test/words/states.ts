// Every state of a link and of its account's prospect, with the words that tell of it.
import type { Ending } from '../../services/domain/links/issuing/ending.ts';
import type { Prospect } from '../../services/domain/links/issuing/prospect.ts';
import type { Revocation } from '../../services/domain/links/issuing/revoke-links.ts';
import type { Link } from '../../services/domain/links/link.ts';
import type { RefusalReason } from '../../services/domain/links/rules/refusal.ts';
import type { Translated } from '../../services/platform/text/language.ts';
import { shippedTerms } from '../support/deliveries.ts';

export type Words = Translated<RegExp>;
export const words = (en: RegExp, ru: RegExp): Words => ({ en, ru });

const at = (time: string) => Date.parse(`2030-03-04T${time}Z`);

export const LINK = {
  id: 7,
  accountId: 1,
  documentId: 'old-id',
  documentKind: 'outgoing',
  name: 'Invoice <March>.pdf',
  clientName: null,
  sizeBytes: 1_000,
  terms: shippedTerms(),
  now: at('12:00:00'),
  expiresAt: at('18:00:00'),
  nextLinkAt: null,
  inWebInbox: false,
  bundle: null,
  revokedAt: null,
  revokedReason: null,
  state: 'free',
  returns: 0,
  spentAt: null,
  sentAt: null,
  attempt: null,
} as Link;

export const revoked = (revokedReason: Revocation['reason']) => ({
  revokedAt: at('11:30:00'),
  revokedReason,
});

export const ENDING_OF_REVOCATION: Record<Revocation['reason'], Ending> = {
  reissued: 'replaced',
  restored: 'restored',
  recalled: 'withdrawn',
  unbound: 'withdrawn',
  unchosen: 'withdrawn',
  retention: 'withdrawn',
};

const SENT = { state: 'spent', spentAt: at('11:00:00'), sentAt: at('11:05:00') } as const;

export const ENDING_ROWS: Record<Ending, { link: Partial<Link>; message: Words; page: Words }> = {
  sent: {
    link: SENT,
    message: words(/sent the whole file on .*11:05.*not you/, /целиком .*11:05.*не вы/),
    page: words(/was used on .*11:05.*not you/, /воспользовались .*11:05.*не вы/),
  },
  used: {
    link: { ...SENT, sentAt: null },
    message: words(
      /11:00.*may have been downloaded.*not you/,
      /11:00.*возможно, файл скачан.*не вы/,
    ),
    page: words(/was used on .*11:00.*not you/, /воспользовались .*11:00.*не вы/),
  },
  expired: {
    link: { expiresAt: at('09:00:00') },
    message: words(/expired on .*09:00/, /истёк .*09:00/),
    page: words(/has expired.*09:00/s, /истёк.*09:00/s),
  },
  exhausted: {
    link: { state: 'exhausted' },
    message: words(/no retries left/, /попытки по этой ссылке закончились/),
    page: words(/no retries left/, /Попытки по этой ссылке исчерпаны/),
  },
  replaced: {
    link: revoked('reissued'),
    message: words(/a newer one has replaced it/, /вместо неё выдана новая/),
    page: words(/A newer link has replaced it/, /Вместо неё выдана новая/),
  },
  restored: {
    link: revoked('restored'),
    message: words(/restored from a backup/, /из резервной копии/),
    page: words(/restored from a backup/, /из резервной копии/),
  },
  withdrawn: {
    link: revoked('unbound'),
    message: words(/link was revoked/, /ссылка отозвана/),
    page: words(/link was revoked/, /Ссылка отозвана/),
  },
};

/** A row of `ENDING_ROWS` has the words for the refusals that mean that the link is over. */
export const REFUSAL_ROWS: Record<RefusalReason, Words | 'an ending'> = {
  spent: 'an ending',
  exhausted: 'an ending',
  expired: 'an ending',
  revoked: 'an ending',
  busy: words(/being downloaded right now/, /скачивается прямо сейчас/),
  'not-holder': words(/started elsewhere/, /в другом месте/),
  superseded: words(/later download/, /более поздняя/),
  budget: words(/restarted too often/, /слишком часто/),
};

export interface ProspectRow {
  prospect: Prospect;
  link?: Partial<Link>;
  /** What every surface says in this state, and none says in another. */
  says?: Words;
  /** The document that a button asks for. */
  leadsTo?: string;
  /** Whether the document is still the account's to have, now or after a wait. */
  stands?: true;
  /** The answer to "I received it", where that no longer counts. */
  notConfirmed?: Words;
}

const RIGHT_LOST = words(/(no longer|not) available to you/, /вам (больше )?недоступен/);
export const LIMIT_ENDS_AT = at('12:40:20');

export const PROSPECT_ROWS: Record<Prospect['kind'], ProspectRow[]> = {
  open: [{ prospect: { kind: 'open' }, leadsTo: 'old-id', stands: true }],
  limit: [
    {
      prospect: { kind: 'limit', until: LIMIT_ENDS_AT },
      link: { nextLinkAt: LIMIT_ENDS_AT },
      says: words(/limit of new links.*again from .*12:41/, /Лимит новых.*после .*12:41/),
      stands: true,
    },
    {
      prospect: { kind: 'limit', until: null },
      link: { terms: { ...LINK.terms, reissueCount: 0 } },
      says: words(/only one link/, /только одну ссылку/),
      stands: true,
    },
  ],
  paused: [{ prospect: { kind: 'paused' }, says: words(/paused/, /приостановлена/), stands: true }],
  corrected: [
    {
      prospect: { kind: 'corrected', correctionId: 'new-id' },
      says: words(/corrected version.*do not use the old/s, /справленн.*не пользуйтесь прежней/s),
      leadsTo: 'new-id',
      notConfirmed: words(/corrected version/, /исправленная версия/),
    },
  ],
  recalled: [
    {
      prospect: { kind: 'recalled' },
      says: words(/has withdrawn th.*do not use it/, /Офис отозвал .*не пользуйтесь им/),
      notConfirmed: words(/has withdrawn/, /офис отозвал/),
    },
  ],
  deleted: [
    { prospect: { kind: 'deleted' }, says: words(/run out.*was deleted/, /Срок хранения истёк/) },
    {
      prospect: { kind: 'deleted' },
      link: { documentKind: 'media' },
      says: words(/video or track once more/, /ещё раз пришлите/),
    },
  ],
  'no-right': [{ prospect: { kind: 'no-right' }, says: RIGHT_LOST, notConfirmed: RIGHT_LOST }],
};
