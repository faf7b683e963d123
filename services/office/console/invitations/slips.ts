import { csvExport } from '../../../platform/tables/csv-export.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { CLIENT_WORDING } from '../clients/wording.ts';
import { postForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import { copyButton, heading, hidden, notice, printButton } from '../parts.ts';
import { goneView, secretView } from '../secrets/secret-view.ts';
import type { Made, ShownInvitation } from '../secrets/session-secrets.ts';
import { SECRET_WORDING } from '../secrets/wording.ts';
import { qrCode } from './qr-code.ts';
import { INVITATION_WORDING } from './wording.ts';

/** What the client is handed. */
function slip(visit: Visit, invitation: ShownInvitation): Html {
  const { client, clientName, name, phone, url, expiresAt } = invitation;
  const words = INVITATION_WORDING[visit.language];
  const whom = [name, phone].filter(Boolean).join(', ');
  return html`<article class="slip">${qrCode(url, words.qr(clientName ?? ''))}<div>
<h2>${clientName} <small>${client}</small></h2>
${whom && html`<p>${words.forWhom}: <b>${whom}</b></p>`}
<p>${words.howTo(visit.office.name)} ${phone && words.sharePhone} ${words.until(visit.formats.time(expiresAt))}</p>
<code>${url}</code></div></article>\n`;
}

interface Slips {
  title: string;
  invitations: ShownInvitation[];
  shownUntil: Date;
  actions: Content;
  remark?: Content;
}

function slipsView(visit: Visit, { title, invitations, shownUntil, actions, remark }: Slips): View {
  const { language, formats } = visit;
  const words = INVITATION_WORDING[language];
  const terms = invitations.every(({ phone }) => phone) ? words.onlyPhone : words.firstComer;
  const shown = SECRET_WORDING[language].shownUntil(formats.time(shownUntil));
  return {
    title,
    assets: ['buttons.js'],
    content: html`<div class="no-print">${heading(title, [printButton(visit), actions])}
${invitations.length > 0 && notice('warn', `${terms} ${shown}`)}${remark}</div>
<div class="slips">${invitations.map((invitation) => slip(visit, invitation))}</div>`,
  };
}

export async function invitationView(
  visit: Visit,
  made: Extract<Made, { kind: 'invitation' }>,
  shownUntil: Date,
): Promise<View> {
  const words = INVITATION_WORDING[visit.language];
  const [invitation] = await visit.secrets.invitations([made]);
  if (!invitation) return goneView(visit, words.ended.unknown, at`/invitations`);
  const { client, name, phone, email, state, url, expiresAt } = invitation;
  const back = client === null ? at`/staff` : at`/clients/${client}`;
  if (state !== 'open') return goneView(visit, words.ended[state], back);
  if (email !== null) {
    const until = words.until(visit.formats.time(expiresAt));
    const details = html`<p>${words.orTelegram} ${phone ? words.onlyPhone : words.nobodyElse}</p>`;
    return secretView(visit, shownUntil, {
      title: words.mailed(email),
      terms: until,
      secret: url,
      details,
      back,
    });
  }
  if (client === null) {
    const title = words.ofMember(name ?? '');
    const terms = [
      words.until(visit.formats.time(expiresAt)),
      phone ? words.memberByPhone(phone) : words.memberFirstComer,
    ].join(' ');
    const details = qrCode(url, title);
    return secretView(visit, shownUntil, { title, terms, secret: url, details, back });
  }
  const actions = html`${copyButton(visit, url)}<a class="button secondary" href="${back}">${CLIENT_WORDING[visit.language].back}</a>`;
  return slipsView(visit, { title: words.one, invitations: [invitation], shownUntil, actions });
}

/** Inside the page, so that it has the very invitations of the sheet. */
function tableLink(visit: Visit, invitations: ShownInvitation[]): Html {
  const words = INVITATION_WORDING[visit.language];
  const csv = csvExport([
    [visit.words.code, visit.words.client, words.link, words.expires],
    ...invitations.map((i) => [i.client!, i.clientName!, i.url, visit.formats.time(i.expiresAt)]),
  ]);
  return html`<a class="button secondary" download="invitations.csv" href="data:text/csv;base64,${Buffer.from(csv).toString('base64')}">${words.table}</a>`;
}

export async function sheetView(
  visit: Visit,
  made: Extract<Made, { kind: 'sheet' }>,
  shownUntil: Date,
): Promise<View> {
  const words = INVITATION_WORDING[visit.language];
  const known = await visit.secrets.invitations(made.invitations);
  const invitations = known.filter(({ state }) => state === 'open');
  const ended = made.invitations.length - invitations.length;
  // The sheet's own id is the nonce, so that it has one next sheet however often it is opened.
  const more = [
    hidden('nonce', visit.params.id),
    hidden('after', known.at(-1)?.client),
    html`<button class="secondary">${words.makeMore}</button>`,
  ];
  const actions = [
    invitations.length > 0 && tableLink(visit, invitations),
    made.hasMore && postForm(visit, at`/invitations`, more),
  ];
  const remark = [
    made.invitations.length === 0 && notice('good', words.nobody),
    ended > 0 && notice('plain', words.leftOut(ended)),
  ];
  return slipsView(visit, { title: words.title, invitations, shownUntil, actions, remark });
}
