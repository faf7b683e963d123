import { INBOX_PATH } from '../domain/web-inbox/paths.ts';
import { createClientLayout, type ClientLayout } from '../platform/http/client-layout.ts';
import { html, type Content, type Html } from '../platform/text/html.ts';
import { LANGUAGE, languagesBeside } from '../platform/text/language.ts';
import { ownAddress, withQuery } from './addresses.ts';
import { uploadScript } from './files/script.ts';
import type { Page, Session, Visit } from './route.ts';
import { STYLE } from './style.ts';
import { WORDING, type Message } from './wording.ts';

const plain = createClientLayout({ style: STYLE });
let scripted: ClientLayout | undefined;

export function layoutOf({ isScripted }: Pick<Page, 'isScripted'>): ClientLayout {
  if (!isScripted) return plain;
  return (scripted ??= createClientLayout({
    style: STYLE,
    script: uploadScript(),
    connects: true,
  }));
}

export const SIGN_OUT_PATH = `${INBOX_PATH}/sign-out`;
export const LANGUAGE_PATH = `${INBOX_PATH}/language`;

/** A form for a route that needs a session. */
export function sessionForm(
  { formToken }: Session,
  action: string,
  fields: Record<string, string | number>,
  content: Content,
): Html {
  const hidden = Object.entries({ token: formToken, ...fields }).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return html`<form method="post" action="${action}">${hidden}${content}</form>`;
}

/** Says how the visitor's last step went. */
export function notice(text: string | undefined, tone: 'good' | 'bad' = 'bad'): Content {
  const role = tone === 'good' ? 'status' : 'alert';
  return text && html`<p class="notice ${tone}" role="${role}">${text}</p>`;
}

/** A card with a heading and a text. Unless given other `actions`, it leads to the list. */
export function messagePage(
  visit: Visit,
  status: number,
  { heading, text }: Message,
  actions?: Content,
): Page {
  const words = visit.words(WORDING);
  const home = visit.session ? words.myDocuments : words.waysIn;
  return {
    status,
    ...(visit.form.size > 0 && { at: INBOX_PATH }),
    title: heading,
    content: html`<div class="card">
<h1>${heading}</h1>
<p>${text}</p>
${actions ?? html`<a class="action" href="${INBOX_PATH}">${home}</a>`}
</div>`,
  };
}

/** A signed-in visitor's choice is stored, so that download pages and notices follow it. */
function languageSwitch({ language, session, path, query }: Visit, page: Page): Content {
  const here = ownAddress(page.at ?? `${path}?${query.toString()}`);
  return languagesBeside(language).map((other) => {
    const [address, name] = [withQuery(here, { lang: other }), LANGUAGE[other].ownName];
    if (!session) return html`<a href="${address}" lang="${other}">${name}</a>`;
    const button = html`<button class="link" lang="${other}">${name}</button>`;
    return sessionForm(session, LANGUAGE_PATH, { language: other, back: address }, button);
  });
}

export function renderPage(visit: Visit, page: Page): string {
  const { language, session, settings } = visit;
  const { name, contact } = settings.office;
  const words = visit.words(WORDING);
  const signOut =
    session &&
    sessionForm(session, SIGN_OUT_PATH, {}, html`<button class="link">${words.signOut}</button>`);
  const header = html`<span>${name}</span><nav aria-label="${words.menu}">${languageSwitch(visit, page)}${signOut}</nav>`;
  const frame = { language, title: `${page.title} · ${name}`, header };
  return layoutOf(page).layout({ ...frame, footer: words.contact(contact) }, page.content);
}
