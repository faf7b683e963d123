import { INBOX_PATH, WEB_START } from '../../domain/web-inbox/paths.ts';
import { html, type Content, type Html } from '../../platform/text/html.ts';
import { notice } from '../layout.ts';
import { addressForm } from '../mail/address-form.ts';
import { MAIL_WORDING } from '../mail/wording.ts';
import { numberForm } from '../passes/pass-form.ts';
import { PASS_WORDING } from '../passes/wording.ts';
import type { Answer, Page, Visit } from '../route.ts';
import type { Message } from '../wording.ts';
import { SIGN_IN_WORDING } from './wording.ts';

function way({ heading, text }: Message, action: Content): Html {
  return html`<section class="card">
<h2>${heading}</h2>
<p class="soft">${text}</p>
${action}
</section>`;
}

/** What a visitor without a session sees. `problem` says why their last step failed. */
export function waysInPage(visit: Visit, problem?: string): Page {
  const { chatRoot, botUsername } = visit.settings;
  const words = visit.words(SIGN_IN_WORDING);
  const botUrl = `${chatRoot}/${botUsername}?start=${WEB_START}`;
  return {
    title: words.title,
    at: INBOX_PATH,
    content: html`<h1>${words.title}</h1>
<p class="soft">${words.intro}</p>
${visit.query.has('signed-out') ? notice(words.signedOut, 'good') : notice(problem)}
${visit.settings.hasMail && way(visit.words(MAIL_WORDING).way, addressForm(visit))}
${way(words.telegram, html`<a class="action" href="${botUrl}">${words.openBot}</a>`)}
${way(visit.words(PASS_WORDING).way, numberForm(visit))}`,
  };
}

/** Whoever opens a link again after signing in with it only wants their documents. */
export function deadLink(visit: Visit, why = visit.words(SIGN_IN_WORDING).deadLink): Answer {
  return visit.session ? { to: INBOX_PATH } : { ...waysInPage(visit, why), status: 410 };
}
