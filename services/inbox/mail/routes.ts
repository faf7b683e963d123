import { readEmailAddress } from '../../domain/invitations/email-address.ts';
import {
  acceptMailedInvitation,
  peekMailedInvitation,
} from '../../domain/invitations/mailed-invitations.ts';
import {
  oweSignInMail,
  ownerOfNoticeLink,
  signInByNotice,
} from '../../domain/web-inbox/notice-links.ts';
import { INBOX_PATH, INVITATION_PATH, NOTICE_PATH } from '../../domain/web-inbox/paths.ts';
import { tradeForSession } from '../../domain/web-inbox/sign-in-links.ts';
import { html } from '../../platform/text/html.ts';
import { messagePage } from '../layout.ts';
import type { Answer, Route, Visit } from '../route.ts';
import { proofForm, proofOf } from '../sign-in/proof-form.ts';
import { deadLink, waysInPage } from '../sign-in/ways-in.ts';
import { ASK_PATH } from './address-form.ts';
import { MAIL_WORDING } from './wording.ts';

const deadInvitation = (visit: Visit): Answer =>
  deadLink(visit, visit.words(MAIL_WORDING).deadInvitation);

async function openNotice(visit: Visit): Promise<Answer> {
  const { database, parameter: secret, browser, session, opening } = visit;
  const owner = await ownerOfNoticeLink(database, secret);
  if (owner === null || owner === session?.account.id) return { to: INBOX_PATH };
  // Unlike other GETs this one signs in. A mail scanner lacks the cookie, and so changes nothing.
  const opened = browser && (await signInByNotice(database, { secret, browser }, opening));
  if (opened) return { to: INBOX_PATH, session: opened };
  const { notice, ask } = visit.words(MAIL_WORDING);
  const form = html`<form method="post"><button class="action">${ask}</button></form>`;
  return messagePage(visit, 200, notice, form);
}

export const MAIL_ROUTES: Route[] = [
  {
    method: 'GET',
    path: `${INVITATION_PATH}/*`,
    for: 'anybody',
    async answer(visit) {
      const open = await peekMailedInvitation(visit.database, visit.parameter);
      if (!open) return deadInvitation(visit);
      const { invitation, offer, accept } = visit.words(MAIL_WORDING);
      const message = { heading: invitation, text: offer(open.clientName, open.email) };
      return messagePage(visit, 200, message, proofForm(accept));
    },
  },
  {
    method: 'POST',
    path: `${INVITATION_PATH}/*`,
    for: 'anybody',
    async answer(visit) {
      const { database, opening, language } = visit;
      const session = await tradeForSession(database, proofOf(visit), opening, (tx, secret) =>
        acceptMailedInvitation(tx, secret, language),
      );
      return session ? { to: INBOX_PATH, session } : deadInvitation(visit);
    },
  },
  { method: 'GET', path: `${NOTICE_PATH}/*`, for: 'anybody', answer: openNotice },
  {
    method: 'POST',
    path: `${NOTICE_PATH}/*`,
    for: 'anybody',
    async answer({ database, parameter }) {
      await oweSignInMail(database, { noticeSecret: parameter });
      return { to: ASK_PATH };
    },
  },
  {
    method: 'POST',
    path: ASK_PATH,
    for: 'anybody',
    async answer(visit) {
      const address = readEmailAddress(visit.form.get('email') ?? '');
      if (address === null) {
        return { ...waysInPage(visit, visit.words(MAIL_WORDING).notAddress), status: 400 };
      }
      await oweSignInMail(visit.database, { address });
      return { to: ASK_PATH };
    },
  },
  {
    method: 'GET',
    path: ASK_PATH,
    for: 'anybody',
    answer: (visit) => messagePage(visit, 200, visit.words(MAIL_WORDING).asked),
  },
];
