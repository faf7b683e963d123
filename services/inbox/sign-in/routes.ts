import { chooseLanguage } from '../../domain/directory/remember-account.ts';
import { INBOX_PATH, SIGN_IN_PATH } from '../../domain/web-inbox/paths.ts';
import { inboxSignInLinkWorks, signInByLink } from '../../domain/web-inbox/sign-in-links.ts';
import { languageOf } from '../../platform/text/language.ts';
import { ownAddress } from '../addresses.ts';
import { LANGUAGE_PATH, messagePage, SIGN_OUT_PATH } from '../layout.ts';
import type { Route } from '../route.ts';
import { proofForm, proofOf } from './proof-form.ts';
import { deadLink } from './ways-in.ts';
import { SIGN_IN_WORDING } from './wording.ts';

export const SESSION_ROUTES: Route[] = [
  {
    method: 'GET',
    path: `${SIGN_IN_PATH}/*`,
    for: 'anybody',
    async answer(visit) {
      if (!(await inboxSignInLinkWorks(visit.database, visit.parameter))) return deadLink(visit);
      const { link, open } = visit.words(SIGN_IN_WORDING);
      return messagePage(visit, 200, link, proofForm(open));
    },
  },
  {
    method: 'POST',
    path: `${SIGN_IN_PATH}/*`,
    for: 'anybody',
    async answer(visit) {
      const session = await signInByLink(visit.database, proofOf(visit), visit.opening);
      return session ? { to: INBOX_PATH, session } : deadLink(visit);
    },
  },
  {
    method: 'POST',
    path: SIGN_OUT_PATH,
    for: 'signed-in',
    answer: () => ({ to: `${INBOX_PATH}?signed-out`, session: null }),
  },
  {
    method: 'POST',
    path: LANGUAGE_PATH,
    for: 'signed-in',
    async answer({ database, form, session }) {
      const language = languageOf(form.get('language'));
      if (language) await chooseLanguage(database, session.account.id, language);
      return { to: ownAddress(form.get('back')) };
    },
  },
];
