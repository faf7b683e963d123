import { accountHandle } from '../../../domain/directory/account-handle.ts';
import {
  isReleased,
  type IncomingRecord,
  type ScanState,
} from '../../../domain/incoming/incoming-records.ts';
import { SCAN_WORDING } from '../../../domain/incoming/scan-wording.ts';
import { Html, html, type Content } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { at, type Visit } from '../page.ts';
import { badge, hidden, table, time, type Tone } from '../parts.ts';
import { shownWords } from '../sendings/words-fields.ts';
import { INCOMING_WORDING } from './wording.ts';

const SCAN_TONES: Record<ScanState, Tone> = {
  'not-scanned': 'plain',
  waiting: 'warn',
  clean: 'good',
  found: 'bad',
  failed: 'bad',
  released: 'warn',
};

function fileCell(visit: Visit, file: IncomingRecord): Html {
  const words = INCOMING_WORDING[visit.language];
  const { name, size, note, request, itemName, openedAt, doneAt } = file;
  const mark = doneAt ? badge('good', words.done) : !openedAt && badge('warn', words.unopened);
  return html`<b class="file-name">${name}</b> ${mark}<small>${visit.formats.size(size)} · ${time(visit, file.receivedAt)}</small>
${request && html`<small><a href="${at`/requests/${request}`}">${words.answers(itemName!)}</a></small>`}${note && shownWords({ note })}`;
}

function buttons(visit: Visit, { id, name, scan, doneAt }: IncomingRecord): Content {
  if (!visit.may('downloadIncoming')) return undefined;
  const words = INCOMING_WORDING[visit.language];
  const label = (text: string): Html => html`aria-label="${text}: ${name}"`;
  const press = (text: string): Html =>
    html`<button class="secondary" ${label(text)}>${text}</button>`;
  const link = (text: string, href: string): Html =>
    html`<a href="${href}" ${label(text)}>${text}</a>`;
  return html`<div class="actions">${[
    isReleased(scan) && postForm(visit, at`/incoming/${id}/content`, press(words.download)),
    postForm(visit, doneAt ? at`/incoming/undone` : at`/incoming/done`, [
      hidden('ids', id),
      press(doneAt ? words.markNew : words.markDone),
    ]),
    (scan === 'found' || scan === 'failed') &&
      visit.may('releaseIncoming') &&
      link(words.release, at`/incoming/${id}/release`),
    link(words.delete, at`/incoming/${id}/delete`),
  ]}</div>`;
}

export function filesTable(
  visit: Visit,
  files: readonly IncomingRecord[],
  { empty, ofOneClient = false }: { empty: string; ofOneClient?: boolean },
): Html {
  const { language } = visit;
  const words = INCOMING_WORDING[language];
  return table(
    files,
    [
      [words.file, (file) => fileCell(visit, file)],
      [
        words.from,
        ({ client, clientName, from }) =>
          html`${!ofOneClient && html`<a href="${at`/clients/${client}`}">${clientName}</a>`}<small>${from.name} ${accountHandle(from, language)}</small>`,
      ],
      [
        words.check,
        ({ scan, finding }) =>
          html`${badge(SCAN_TONES[scan], SCAN_WORDING[language][scan])}${finding && html`<small>${finding}</small>`}`,
      ],
      ['', (file) => buttons(visit, file)],
    ],
    empty,
  );
}

/** `filter` is that of `listIncoming`, so the archive has the files of every page. */
export function allButtons(
  visit: Visit,
  files: readonly IncomingRecord[],
  filter: Record<string, string | undefined>,
): Content {
  if (files.length < 2 || !visit.may('zipIncoming')) return undefined;
  const words = INCOMING_WORDING[visit.language];
  const undone = files.filter(({ doneAt }) => !doneAt).map(({ id }) => hidden('ids', id));
  const fields = Object.entries(filter).map(([name, value]) => hidden(name, value));
  return html`<div class="actions below">${[
    postForm(visit, at`/incoming/archive`, html`${fields}<button>${words.downloadAll}</button>`),
    undone.length > 0 &&
      postForm(
        visit,
        at`/incoming/done`,
        html`${undone}<button class="secondary">${words.markAllDone}</button>`,
      ),
  ]}</div>`;
}
