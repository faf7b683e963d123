import type { CallNote } from '../../../domain/reminders/call-notes.ts';
import { MAX_NOTE_LENGTH } from '../../../domain/sendings/sending-words.ts';
import { html, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { actorWords } from '../journal/events-table.ts';
import { at, type Reader, type View, type Visit } from '../page.ts';
import { card, heading, PAGE_ROWS, pager, textField, time } from '../parts.ts';
import { FOLLOW_UP_WORDING } from './wording.ts';

const LATEST_CALLS = 3;
const BRIEF_NOTE = /^(.{120}).+/su;

/** For a row of a list. */
export function callInBrief({ formats }: Reader, { at, note }: CallNote): string {
  return `${formats.date(at)}: ${note.replace(BRIEF_NOTE, '$1…')}`;
}

function callInFull(reader: Reader, { at, by, byName, note }: CallNote): Html {
  return html`<p class="sending-words"><small>${time(reader, at)} · ${actorWords(reader, by, byName)}</small>${note}</p>`;
}

export const putOffWords = ({ language, formats }: Reader, until: string): string =>
  FOLLOW_UP_WORDING[language].isPutOff(formats.calendarDate(until));

export function undoPutOffButton(visit: Visit, code: string): Html | false {
  const button = html`<button class="secondary">${FOLLOW_UP_WORDING[visit.language].undoPutOff}</button>`;
  return visit.may('undoPutOff') && postForm(visit, at`/clients/${code}/put-off/undo`, button);
}

/** One form, since a call often ends in a put-off, and a second form would lose what the first holds. */
function followUpForm(visit: Visit, code: string): Html {
  const words = FOLLOW_UP_WORDING[visit.language];
  const note = html`<label class="field"><span>${words.note}</span><textarea name="note" rows="2" maxlength="${MAX_NOTE_LENGTH}"></textarea><small>${words.noteHint}</small></label>`;
  const attributes = html`type="date"`;
  const until = textField({
    label: words.until,
    name: 'until',
    hint: words.untilTerms,
    attributes,
  });
  return postForm(
    visit,
    at`/clients/${code}/follow-up`,
    html`<div class="columns"><div class="words">${note}</div><div class="words">${until}</div></div><button class="secondary">${words.save}</button>`,
  );
}

/** On a client's page, and on the page of each of its sendings. */
export async function followUpCard(visit: Visit, code: string): Promise<Html> {
  const words = FOLLOW_UP_WORDING[visit.language];
  const [{ calls }, { putOffs }] = await Promise.all([
    visit.call('listCallNotes', { params: { code }, query: { limit: LATEST_CALLS } }),
    visit.call('listPutOffs', { query: { client: code } }),
  ]);
  const until = putOffs[0]?.until;
  return html`<div id="follow-up">${card(words.title, [
    until &&
      html`<div class="notice warn heading"><b>${putOffWords(visit, until)}</b>${undoPutOffButton(visit, code)}</div>`,
    calls.map((call) => callInFull(visit, call)),
    calls.length === 0
      ? html`<p class="empty">${words.noCalls}</p>`
      : html`<p><a href="${at`/clients/${code}/calls`}">${words.allCalls}</a></p>`,
    visit.may('noteCall') && followUpForm(visit, code),
  ])}</div>`;
}

export async function callNotesView(visit: Visit): Promise<View> {
  const { params, query } = visit;
  const words = FOLLOW_UP_WORDING[visit.language];
  const { code, name } = await visit.call('getClient', { params });
  const { calls, next } = await visit.call('listCallNotes', {
    params,
    query: { after: query.after, limit: PAGE_ROWS },
  });
  return {
    title: `${words.title}: ${name}`,
    content: html`${heading(html`${words.title}<small><a href="${at`/clients/${code}`}">${name}</a></small>`)}
${card(null, [
  calls.map((call) => callInFull(visit, call)),
  calls.length === 0 && html`<p class="empty">${words.noCalls}</p>`,
  pager(visit, next),
])}`,
  };
}
