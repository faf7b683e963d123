import { may } from '../../domain/access/principal.ts';
import type { Pause } from '../../domain/backups/pause.ts';
import { html, type Html } from '../../platform/text/html.ts';
import { LANGUAGE, languagesBeside } from '../../platform/text/language.ts';
import { postForm } from './forms.ts';
import { at, CONSOLE_ROOT, type ConsolePage, type Reader, type View, type Visit } from './page.ts';
import { PASSKEY_WORDING } from './sign-in/wording.ts';

export const CONSOLE_SECURITY_POLICY = [
  "default-src 'none'",
  "style-src 'self'",
  "script-src 'self'",
  "connect-src 'self'",
  "img-src 'self' data:",
  "form-action 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

function navigation({ staff, url, language, words }: Visit, pages: readonly ConsolePage[]): Html {
  const section = url.pathname.split('/')[2] ?? '';
  const links = pages
    .filter(({ menu, right }) => menu && may(staff, right))
    .map(({ menu, path }) => {
      const current = (path.split('/')[1] ?? '') === section && html` aria-current="page"`;
      return html`<a href="${CONSOLE_ROOT + path}"${current}>${menu!(language)}</a>`;
    });
  return html`<nav aria-label="${words.sections}">${links}</nav>`;
}

function member(visit: Visit, back: string): Html {
  const { staff, words, language } = visit;
  const buttons = languagesBeside(language).map(
    (other) =>
      html`<button class="quiet" name="language" value="${other}" lang="${other}">${LANGUAGE[other].ownName}</button>`,
  );
  const switchLanguage = html`<input type="hidden" name="back" value="${back}">${buttons}`;
  return html`<div class="member">
<span>${staff.name} <span class="soft">· ${words.roles[staff.role]}${staff.clientIds && ` · ${words.limited}`}</span></span>
<a href="${at`/passkeys`}">${PASSKEY_WORDING[language].title}</a>
${postForm(visit, at`/language`, switchLanguage)}
${postForm(visit, at`/sign-out`, html`<button class="quiet">${words.signOut}</button>`)}
</div>`;
}

export interface Surroundings {
  pages: readonly ConsolePage[];
  pause: Pause | null;
  /** Where the language switch returns to. */
  back: string;
}

/** What stands above every page of a signed-in member. */
export function masthead(visit: Visit, { pages, pause, back }: Surroundings): Html {
  const { office, words, staff, language } = visit;
  const { onlyWayIn, add } = PASSKEY_WORDING[language];
  return html`<header>
<div class="bar"><a class="office" href="${CONSOLE_ROOT}">${office.name}</a>${member(visit, back)}</div>
${navigation(visit, pages)}
</header>
${staff.needsPasskey && html`<aside class="notice warn paused">${onlyWayIn} <a href="${at`/passkeys`}">${add}</a></aside>`}
${pause && html`<aside class="notice warn paused">${words.paused} <a href="${at`/pause`}">${words.pausedAction}</a></aside>`}`;
}

export function layout(reader: Reader, view: View, top?: Html): string {
  const { language, words, office, assetUrl } = reader;
  const links = ['console.css', ...(view.assets ?? [])].map((name) =>
    name.endsWith('.css')
      ? html`<link rel="stylesheet" href="${assetUrl(name)}">`
      : html`<script type="module" src="${assetUrl(name)}"></script>`,
  );
  return html`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${view.title} · ${office.name}</title>
${links}
</head>
<body class="${top ? 'inside' : 'outside'}">
${top ? html`<a class="skip" href="#main">${words.skip}</a>${top}` : html`<header>${office.name}</header>`}
<main id="main">${view.content}</main>
${top && html`<footer>${words.timesIn(office.timeZone)}</footer>`}
</body>
</html>
`.markup;
}
