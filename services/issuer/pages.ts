import type { Bundle } from '../domain/links/bundles/bundle.ts';
import { limitAfter } from '../domain/links/issuing/prospect.ts';
import { hasPartialCopy } from '../domain/links/rules/broken-bundle.ts';
import type { Offer } from '../domain/links/rules/claim.ts';
import type { Link } from '../domain/links/link.ts';
import type { Refusal } from '../domain/links/rules/refusal.ts';
import { subjectKey, subjectOf, type Subject } from '../domain/links/subject.ts';
import { INBOX_PATH, subjectPath } from '../domain/web-inbox/paths.ts';
import type { Office } from '../platform/config/settings.ts';
import type { Device } from '../platform/http/device.ts';
import { mintSecret } from '../platform/secrets.ts';
import { createFormats, type Formats } from '../platform/text/formats.ts';
import { html, type Html } from '../platform/text/html.ts';
import {
  inEachLanguage,
  LANGUAGE,
  languagesBeside,
  type Language,
} from '../platform/text/language.ts';
import { ADVICE, type Advice } from './advice.ts';
import { layout } from './layout.ts';
import { limitText, wordRefusal, type RefusalPage, type WordedRefusal } from './refusal-page.ts';
import type { Message } from '../domain/links/refusal-wording.ts';
import { wordsFor } from './web-link-wording.ts';
import type { Wording } from '../domain/links/page-wording.ts';

export interface Site {
  office: Office;
  /** Where a browser opens the chat with the bot, as in `https://t.me/example_bot`. */
  botUrl: string;
}

export type PageName =
  Offer | Refusal | { kind: 'home' } | { kind: 'unknown' } | { kind: 'unavailable'; link?: Link };

/** A page with all that its words depend on. */
export type Page = Exclude<PageName, Refusal> | RefusalPage;

export type PageRenderer = (
  page: Page,
  language: Language,
  options: { canSwitch: boolean; device: Device },
) => string;

export function statusOf(page: PageName): number {
  if (page.kind !== 'refused')
    return { offer: 200, home: 200, unknown: 404, unavailable: 503 }[page.kind];
  if (page.reason === 'busy') return 409;
  return page.reason === 'not-holder' ? 403 : 410;
}

export function messageMarkup({ heading, text }: Message): Html {
  return html`<h1>${heading}</h1>
<p>${text}</p>`;
}

const MAX_LISTED = 20;

function contentsMarkup({ entries }: Bundle, words: Wording): Html {
  const more = entries.length - MAX_LISTED;
  return html`<h2>${words.inArchive}</h2>
<ul>${entries.slice(0, MAX_LISTED).map(({ name }) => html`<li>${name}</li>`)}</ul>
${more > 0 && html`<p class="soft">${words.andMore(more)}</p>`}`;
}

function offerMarkup(
  link: Link,
  words: Wording,
  formats: Formats,
  newLinkUrl: string,
  advice: Advice,
): Html {
  const limit = limitAfter(link);
  const another = limit
    ? limitText(limit, words, formats)
    : html`${words.ifThatFails} <a href="${newLinkUrl}">${words.newLink}</a>`;
  const { bundle } = link;
  const count = bundle !== null && `${words.bundle.holds(bundle.entries.length, formats)} · `;
  return html`<h1>${link.name}</h1>
<p class="soft">${link.clientName !== null && `${link.clientName} · `}${count}${formats.size(link.sizeBytes)}</p>
<p>${words.validUntil(formats.time(link.expiresAt))}${hasPartialCopy(link) && ` ${words.bundle.partialCopy}`}</p>
<form method="post">
<input type="hidden" name="nonce" value="${mintSecret()}">
<button class="action" data-again="${words.downloadAgain}">${words.download}</button>
</form>
<p id="before" class="soft">${advice.before}</p>
<div id="started" role="status" hidden>
<strong>${advice.started}</strong>
<p>${advice.after}</p>
<p>${another}</p>
</div>${bundle !== null && contentsMarkup(bundle, words)}`;
}

export function createPages({ office, botUrl }: Site): PageRenderer {
  /** Leads back to where the link was made, and there to a new link to `subject`, if one is given. */
  function wayBack(link: Link | undefined, subject?: Subject): string {
    if (link?.inWebInbox) return subject ? subjectPath(subject) : INBOX_PATH;
    return subject ? `${botUrl}?start=new_${subjectKey(subject, '_')}` : botUrl;
  }
  const formatsIn = inEachLanguage((language) => createFormats(language, office.timeZone));

  function compose(
    page: Page,
    words: Wording,
    formats: Formats,
    advice: Advice,
  ): [title: string, content: Html] {
    if (page.kind === 'offer') {
      return [
        words.offerTitle,
        offerMarkup(page.link, words, formats, wayBack(page.link, subjectOf(page.link)), advice),
      ];
    }
    if (page.kind === 'unavailable')
      return [words.unavailable.heading, messageMarkup(words.unavailable)];
    const { label, asksFor, ...message }: WordedRefusal =
      page.kind === 'refused'
        ? wordRefusal(page, words, formats)
        : { ...words[page.kind], label: words.openBot };
    const link = page.kind === 'refused' ? page.link : undefined;
    const otherWay = !link && html`\n<p><a href="${INBOX_PATH}">${words.withoutTelegram}</a></p>`;
    return [
      message.heading,
      html`${messageMarkup(message)}\n<a class="action" href="${wayBack(link, asksFor)}">${label}</a>${otherWay}`,
    ];
  }

  return (page, language, { canSwitch, device }) => {
    const words = wordsFor(language, 'link' in page ? page.link : undefined);
    const [title, content] = compose(page, words, formatsIn[language], ADVICE[language][device]);
    const languageSwitch = languagesBeside(language).map(
      (other) => html`<a href="?lang=${other}" lang="${other}">${LANGUAGE[other].ownName}</a>`,
    );
    const header = html`<span>${office.name}</span>${canSwitch && languageSwitch}`;
    const footer = words.contact(office.contact);
    return layout({ language, title: `${title} · ${office.name}`, header, footer }, content);
  };
}
