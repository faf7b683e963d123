import { INBOX_PATH } from '../../../domain/web-inbox/paths.ts';
import { html } from '../../../platform/text/html.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { qrCode } from '../invitations/qr-code.ts';
import { at, type View, type Visit } from '../page.ts';
import { card, copyButton, heading, notice, printButton } from '../parts.ts';
import { goneView } from '../secrets/secret-view.ts';
import type { Made } from '../secrets/session-secrets.ts';
import { SECRET_WORDING } from '../secrets/wording.ts';
import { PASS_WORDING } from './wording.ts';

/** Only the slip is printed. It has neither the PIN nor the client's name, since paper gets lost. */
export async function passView(
  visit: Visit,
  { id, url, pin }: Extract<Made, { kind: 'pass' }>,
  shownUntil: Date,
): Promise<View> {
  const { language, formats, office } = visit;
  const words = PASS_WORDING[language];
  const pass = await visit.secrets.pass(id);
  const back = pass ? at`/clients/${pass.client}` : at`/clients`;
  if (pass?.state !== 'live') return goneView(visit, words.ended, back);

  const { host, pathname } = new URL(url);
  const groups = pathname.split('/').at(-1)!.split('-');
  const actions = html`${printButton(visit)}${copyButton(visit, url)}<a class="button secondary" href="${back}">${CLIENT_WORDING[language].back}</a>`;
  const whom = [pass.clientName, pass.name].filter(Boolean).join(' · ');
  const shown = SECRET_WORDING[language].shownUntil(formats.time(shownUntil));
  return {
    title: words.one,
    assets: ['buttons.js'],
    content: html`<div class="no-print">${heading(html`${words.one} <small>${whom}</small>`, actions)}
${notice('warn', `${words.separately} ${shown}`)}</div>
<div class="slips"><article class="slip">${qrCode(url, words.qr)}<div>
<h2>${words.one}</h2>
<p>${words.howTo(office.name)} ${words.works(formats.time(pass.expiresAt))}</p>
<code>${url}</code></div></article></div>
<div class="no-print">
${card(words.pin, html`<p class="digits" id="pin">${pin.slice(0, 3)} ${pin.slice(3)}</p><small>${words.notPrinted}</small>`)}
${card(words.byPhone, html`<p>${words.dictate(host + INBOX_PATH)}</p><p class="digits">${groups.join(' ')}</p>`)}
</div>`,
  };
}
