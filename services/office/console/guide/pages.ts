import { WORDING as PAGE_WORDING } from '../../../domain/links/page-wording.ts';
import { html, Html, type Content } from '../../../platform/text/html.ts';
import type { ConsolePage, View, Visit } from '../page.ts';
import { card, fold, heading } from '../parts.ts';
import { BARS, LINK_ADVICE, type RefusalName } from './link-wording.ts';
import { MONTH_WORDING, PICTURE_SIZE, pictureName, STEPS } from './month-wording.ts';
import { GUIDE_WORDING } from './wording.ts';

/** Stands where the client's page has a time. */
const SOME_TIME = '[…]';

function monthEnd({ language, assetUrl }: Visit): Html[] {
  return STEPS.map((step, place) => {
    const { heading, text, alt } = MONTH_WORDING[language][step];
    const url = assetUrl(pictureName(step, language));
    return html`<section class="card step"><div><h3>${place + 1}. ${heading}</h3><p>${text}</p></div>
<a href="${url}"><img src="${url}" alt="${alt}" width="${PICTURE_SIZE.width}" height="${PICTURE_SIZE.height}" loading="lazy"></a></section>`;
  });
}

const answer = (seen: string, advice: string): Html =>
  html`<blockquote>${seen}</blockquote><p>${advice}</p>`;

function brokenLink({ language }: Visit): Content {
  const words = GUIDE_WORDING[language];
  const { pages, bars } = LINK_ADVICE[language];
  const seen = PAGE_WORDING[language];
  const refusals = (Object.keys(pages) as RefusalName[]).map((name) => {
    const page = seen[name];
    return { ...(typeof page === 'function' ? page(SOME_TIME) : page), name };
  });
  const byHeading = [...Map.groupBy(refusals, (page) => page.heading)].map(([title, alike]) =>
    fold(
      title,
      alike.map(({ name, text }) => answer(text, pages[name])),
    ),
  );
  const barred = BARS.map((name) =>
    answer(name === 'limit' ? seen.limit(SOME_TIME) : seen[name], bars[name]),
  );
  return [
    html`<p>${words.askFirst}</p>`,
    byHeading,
    html`<h3>${words.barsTitle}</h3>${barred}<h3>${words.otherTitle}</h3>`,
    words.others.map(([title, advice]) => fold(title!, html`<p>${advice}</p>`)),
  ];
}

function guideView(visit: Visit): View {
  const words = GUIDE_WORDING[visit.language];
  return {
    title: words.title,
    assets: ['guide.css'],
    content: html`${heading(words.title, html`<a class="button secondary" href="#link">${words.brokenLink}</a>`)}
<h2>${words.monthEnd}</h2>${monthEnd(visit)}
<div id="link" class="answers">${card(words.brokenLink, brokenLink(visit))}</div>`,
  };
}

export const guidePages: ConsolePage[] = [
  {
    method: 'get',
    path: '/guide',
    right: 'read',
    menu: (language) => GUIDE_WORDING[language].title,
    handle: guideView,
  },
];
