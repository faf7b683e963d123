import { z } from 'zod';
import { listOwnClients, type OwnClient } from '../../domain/directory/own-clients.ts';
import { listClientUploads, nameOfUpload } from '../../domain/incoming/client-uploads.ts';
import { listOwnFiles } from '../../domain/incoming/own-files.ts';
import { INCOMING_REFUSAL_WORDING } from '../../domain/incoming/refusal-wording.ts';
import { findOpenItem } from '../../domain/requests/account-requests.ts';
import { MAX_NOTE_LENGTH } from '../../domain/sendings/sending-words.ts';
import { INBOX_PATH, TAKE_BACK_PATH, UPLOAD_FORM_PATH } from '../../domain/web-inbox/paths.ts';
import { html, Html, type Content } from '../../platform/text/html.ts';
import { notice, sessionForm } from '../layout.ts';
import type { Page, SignedInVisit } from '../route.ts';
import { WORDING } from '../wording.ts';
import { requestCards } from './request-cards.ts';
import { FILE_WORDING } from './wording.ts';

const SHOWN_FILES = 100;

function clientFields(visit: SignedInVisit, clients: readonly OwnClient[]): Html {
  if (clients.length === 1)
    return html`<input type="hidden" name="client" value="${clients[0]!.id}">`;
  const choices = clients.map(
    ({ id, name }) =>
      html`<label class="choice"><input type="radio" name="client" value="${id}" required>${name}</label>`,
  );
  return html`<fieldset><legend>${visit.words(FILE_WORDING).whose}</legend>${choices}</fieldset>`;
}

/** Without its script it is a plain form with files, and the fields must stand before them. */
function sendForm(visit: SignedInVisit, whose: Html): Html {
  const { session, settings, formats } = visit;
  const words = visit.words(FILE_WORDING);
  return html`<form method="post" action="${UPLOAD_FORM_PATH}" enctype="multipart/form-data" data-words="${JSON.stringify(words.script)}">
<input type="hidden" name="token" value="${session.formToken}">${whose}
<label for="note">${words.note}</label><textarea id="note" name="note" rows="2" maxlength="${MAX_NOTE_LENGTH}"></textarea>
<label for="files">${words.choose}</label><input id="files" type="file" name="files" multiple required>
<p class="soft">${words.limit(formats.size(settings.policies.incoming.maxSize))} ${words.private}</p>
<ul class="uploads"></ul>
<button class="action">${words.send}</button></form>`;
}

function entry(
  visit: SignedInVisit,
  id: string,
  name: string,
  facts: Content[],
  step: string | false,
): Html {
  const button = html`<button class="link" aria-describedby="file-${id}">${step}</button>`;
  const details = facts.filter(Boolean).map((fact, index) => [index > 0 && ' · ', fact]);
  return html`<li class="entry"><b id="file-${id}">${name}</b><br><small>${details}</small>
${step && sessionForm(visit.session, TAKE_BACK_PATH, { file: id }, button)}</li>\n`;
}

async function ownFiles(visit: SignedInVisit): Promise<Content> {
  const { database, session, formats } = visit;
  const words = visit.words(FILE_WORDING);
  // In this order an upload that is being taken shows twice for a moment, and never not at all.
  const uploads = await listClientUploads(database, session.account.id);
  const files = await listOwnFiles(database, session.account.id, { limit: SHOWN_FILES });
  const rows = [
    ...uploads.map((upload) => {
      const { id, isWhole, receivedBytes, sizeBytes } = upload;
      const state = isWhole
        ? words.arriving
        : words.unfinished(Math.floor((100 * receivedBytes) / sizeBytes));
      return entry(
        visit,
        id,
        nameOfUpload(upload),
        [formats.size(sizeBytes), state],
        isWhole ? words.takeBack : words.cancel,
      );
    }),
    ...files.map(({ id, name, sizeBytes, receivedAt, clientName, itemName, isOpened }) => {
      const whose = session.account.clientNames.length > 1 && clientName;
      const facts = [
        formats.size(sizeBytes),
        formats.time(receivedAt),
        whose,
        itemName,
        isOpened && words.opened,
      ];
      return entry(visit, id, name, facts, !isOpened && words.takeBack);
    }),
  ];
  return (
    rows.length > 0 && html`<section class="card"><h2>${words.yours}</h2><ul>${rows}</ul></section>`
  );
}

function report(visit: SignedInVisit): Content {
  const words = visit.words(FILE_WORDING);
  const [sent, taken] = [Number(visit.query.get('sent')), visit.query.get('taken')];
  return [
    sent > 0 && notice(words.sent(sent), 'good'),
    taken && (taken === 'true' ? notice(words.takenBack, 'good') : notice(words.tooLate)),
  ];
}

export async function sendPage(visit: SignedInVisit): Promise<Page> {
  const { database, session, settings, formats } = visit;
  const accountId = session.account.id;
  const words = visit.words(FILE_WORDING);
  const policy = settings.policies.incoming;
  const itemId = visit.query.get('item');
  const asked =
    itemId && z.regexes.guid.test(itemId) && (await findOpenItem(database, accountId, itemId));
  const whose = asked
    ? html`<input type="hidden" name="client" value="${asked.request.clientId}"><input type="hidden" name="item" value="${asked.item.id}">
<h2>${asked.item.name}</h2><p class="soft">${asked.request.title} · ${asked.request.clientName}</p>`
    : clientFields(visit, await listOwnClients(database, accountId));
  const form = policy.accept
    ? sendForm(visit, whose)
    : visit.words(INCOMING_REFUSAL_WORDING)['not-accepted'](policy, formats);
  return {
    title: words.title,
    isScripted: policy.accept,
    content: html`<h1>${words.title}</h1>
<p><a href="${INBOX_PATH}">${visit.words(WORDING).myDocuments}</a></p>
${report(visit)}${itemId && !asked && notice(words.closed)}
${!asked && (await requestCards(visit))}
<div class="card">${form}</div>
${await ownFiles(visit)}`,
  };
}
