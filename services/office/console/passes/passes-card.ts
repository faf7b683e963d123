import type { PassRecord } from '../../../domain/passes/pass-records.ts';
import type { PassState } from '../../../domain/passes/pass-state.ts';
import { accountHandle } from '../../../domain/directory/account-handle.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { postForm } from '../forms.ts';
import { actorWords } from '../journal/events-table.ts';
import { at, type Visit } from '../page.ts';
import { badge, card, table, textField, time, type Column, type Tone } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { secretForm } from '../secrets/secret-form.ts';
import { PASS_WORDING } from './wording.ts';

/** Older ones that have ended are in the journal. */
const LATEST_PASSES = 5;
const TONES: Record<PassState, Tone> = {
  live: 'good',
  locked: 'bad',
  expired: 'plain',
  cancelled: 'plain',
};

const handleOf = ({ language }: Visit, { account }: PassRecord): string =>
  accountHandle({ account, channel: 'pass', username: null, email: null }, language);

function stateWords({ language, formats }: Visit, { state, expiresAt }: PassRecord): Html {
  const words = PASS_WORDING[language];
  const more =
    (state === 'live' && words.until(formats.time(expiresAt))) ||
    (state === 'locked' && words.whyLocked);
  return html`${badge(TONES[state], words.states[state])}${more && html`<small>${more}</small>`}`;
}

function cancelButton(visit: Visit, pass: PassRecord): Content {
  const { cancel } = PASS_WORDING[visit.language];
  const button = html`<button class="quiet" aria-label="${cancel}: ${pass.name ?? handleOf(visit, pass)}">${cancel}</button>`;
  return pass.state === 'live' && postForm(visit, at`/passes/${pass.id}/cancel`, button);
}

function makeForm(visit: Visit, code: string): Html {
  const words = PASS_WORDING[visit.language];
  const fields = [
    textField({ label: words.holderField, name: 'holder', attributes: html`maxlength="300"` }),
    html`<button class="secondary">${words.make}</button>`,
  ];
  return html`<div class="below">${secretForm(visit, at`/clients/${code}/passes`, fields, html`class="row"`)}<small>${words.hint}</small></div>`;
}

export async function passesCard(visit: Visit, code: string): Promise<Html> {
  const words = PASS_WORDING[visit.language];
  const all = await readAll('passes', (query) =>
    visit.call('listPasses', { params: { code }, query }),
  );
  const passes = all.filter(({ state }, index) => state === 'live' || index < LATEST_PASSES);
  const columns: Column<PassRecord>[] = [
    [
      words.holder,
      (pass) => html`${pass.name ?? words.unnamed}<small>${handleOf(visit, pass)}</small>`,
    ],
    [words.state, (pass) => stateWords(visit, pass)],
    [words.opened, ({ openedAt }) => time(visit, openedAt)],
    [
      words.madeBy,
      ({ createdBy, createdByName, createdAt }) =>
        html`${actorWords(visit, createdBy, createdByName)}<small>${time(visit, createdAt)}</small>`,
    ],
  ];
  if (visit.may('cancelPass')) columns.push(['', (pass) => cancelButton(visit, pass)]);
  return card(words.title, [
    table(passes, columns, words.none),
    visit.may('createPass') && makeForm(visit, code),
  ]);
}
