import type { Mail } from '../../platform/mail/mailer.ts';
import { html, type Html } from '../../platform/text/html.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { MAIL_WORDING } from './wording.ts';

export interface Paragraph {
  heading?: string | null;
  /** It may have several lines. */
  text?: string | null;
  list?: readonly string[];
}

/** What a mail says. All of it is text, so a name can never become markup. */
export interface Letter {
  subject: string;
  paragraphs: readonly Paragraph[];
  /** The only address in the mail. */
  button?: { label: string; url: string };
  /** Small print, below the button. */
  remark?: string;
}

const BODY = 'font:16px/1.45 system-ui,sans-serif;max-width:34em;overflow-wrap:anywhere';
const BUTTON =
  'display:inline-block;padding:12px 20px;border-radius:8px;background:#1f68ad;color:#fff;font-weight:600;text-decoration:none';

function plainText({ heading, text, list = [] }: Paragraph): string {
  return [heading, text, ...list.map((item) => `- ${item}`)].filter(Boolean).join('\n');
}

function markup({ heading, text, list = [] }: Paragraph): Html {
  const lines = text?.split('\n').map((line, index) => html`${index > 0 && html`<br>`}${line}`);
  return html`${heading && html`<p><b>${heading}</b></p>`}${lines && html`<p>${lines}</p>`}
${list.length > 0 && html`<ul>${list.map((item) => html`<li>${item}</li>`)}</ul>`}`;
}

/** The same letter as plain text and as HTML, which loads nothing and so tracks nobody. */
export function layOutMail(
  { account, office, words }: Reader<AnyAccount>,
  { subject, paragraphs, button, remark }: Letter,
): Mail {
  const footer = [remark, words(MAIL_WORDING).signature(office)];
  const text = [
    ...paragraphs.map(plainText),
    button && `${button.label}:\n${button.url}`,
    ...footer,
  ];
  const page = html`<!doctype html>
<html lang="${account.language}"><meta name="viewport" content="width=device-width"><body><div style="${BODY}">
${paragraphs.map(markup)}
${button && html`<p><a href="${button.url}" style="${BUTTON}">${button.label}</a></p>`}
${footer.map((line) => line && html`<p style="font-size:14px;color:#5a6875">${line}</p>`)}
</div></body></html>`;
  return { subject, text: `${text.filter(Boolean).join('\n\n')}\n`, html: page.markup };
}
