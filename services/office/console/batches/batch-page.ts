import type { BatchRecord, TakenFile } from '../../../domain/batches/batch-records.ts';
import { html, type Content, type Html } from '../../../platform/text/html.ts';
import { Problem } from '../../problems.ts';
import { postForm } from '../forms.ts';
import { at, type View, type Visit } from '../page.ts';
import {
  badge,
  card,
  confirmation,
  facts,
  heading,
  notice,
  PAGE_ROWS,
  pager,
  table,
  time,
  type Tone,
} from '../parts.ts';
import { contentsCards } from './batch-contents.ts';
import { RULES_WORDING } from './rules-wording.ts';
import { BATCH_WORDING } from './wording.ts';

const TONES: Record<BatchRecord['state'], Tone> = {
  open: 'warn',
  waiting: 'warn',
  released: 'good',
  recalled: 'bad',
  undone: 'plain',
};

const stateBadge = ({ language }: Visit, { state }: BatchRecord): Html =>
  badge(TONES[state], BATCH_WORDING[language].states[state]);

export async function batchesView(visit: Visit): Promise<View> {
  const words = BATCH_WORDING[visit.language];
  const query = { after: visit.query.after, limit: PAGE_ROWS };
  const { batches, next } = await visit.call('listBatches', { query });
  const list = table(
    batches,
    [
      [words.batch, ({ id, name }) => html`<a href="${at`/batches/${id}`}">${name}</a>`],
      [words.begun, ({ createdAt }) => time(visit, createdAt)],
      [words.state, (batch) => stateBadge(visit, batch)],
      [words.files, ({ files }) => files],
      [words.heldBack, ({ held }) => held],
    ],
    words.none,
  );
  const action = [
    html`<a class="button secondary" href="${at`/batches/rules`}">${RULES_WORDING[visit.language].title}</a>`,
    visit.may('openBatch') &&
      html`<a class="button" href="${at`/batches/new`}">${words.sendFolder}</a>`,
  ];
  return {
    title: words.title,
    content: html`${heading(words.title, action)}${card(null, [list, pager(visit, next)])}`,
  };
}

function takenTable(visit: Visit, taken: TakenFile[]): Html {
  const words = BATCH_WORDING[visit.language];
  return table(
    taken,
    [
      [
        visit.words.document,
        ({ document, name }) => html`<a href="${at`/documents/${document}`}">${name}</a>`,
      ],
      [visit.words.client, ({ clientName }) => clientName],
      [visit.words.account, ({ accountName, account }) => accountName ?? account ?? '—'],
      [visit.words.when, (row) => (row.whole ? time(visit, row.at) : words.unfinished)],
    ],
    words.nobodyTook,
  );
}

function actions(visit: Visit, { id, state, files, changeable }: BatchRecord): Content {
  const words = BATCH_WORDING[visit.language];
  const mayAct = changeable && visit.may('undoBatch');
  const undo = (text: string): Html =>
    postForm(visit, at`/batches/${id}/undo`, html`<button class="danger">${text}</button>`);
  const sendUploaded = html`<button name="partial" value="true">${words.sendUploaded}</button>`;
  const board = html`<a class="button secondary" href="${at`/board?batch=${id}`}">${words.board}</a>`;
  const recall = html`<a class="button danger" href="${at`/batches/${id}/recall`}">${words.recall}</a>`;
  return {
    open: mayAct && [
      files > 0 && postForm(visit, at`/batches/${id}/send`, sendUploaded),
      undo(words.discard),
    ],
    waiting: mayAct && undo(words.undo),
    released: [board, mayAct && recall],
    recalled: board,
    undone: null,
  }[state];
}

export async function batchView(visit: Visit): Promise<View> {
  const words = BATCH_WORDING[visit.language];
  const batch = await visit.call('getBatch', { params: visit.params });
  const { name, state, files, planned } = batch;
  const wasSeen = state === 'released' || state === 'recalled';
  const remark = {
    open: notice('warn', words.openNotice),
    waiting: notice('warn', html`${words.countdown} <b role="timer">${batch.secondsToUndo}</b>`),
    released: files < planned && notice('warn', words.fewer),
    recalled: null,
    undone: notice('plain', words.undoneNotice),
  }[state];
  const rows: [string, Content][] = [
    [words.state, stateBadge(visit, batch)],
    [words.files, words.of(files, planned)],
    [words.heldBack, batch.held],
    [words.begun, time(visit, batch.createdAt)],
    [words.released, time(visit, wasSeen ? batch.releaseAt : null)],
  ];
  const taken = state === 'recalled' && (await visit.call('listTaken', { params: visit.params }));
  return {
    title: name,
    assets: ['batches.css', ...(state === 'waiting' && batch.changeable ? ['countdown.js'] : [])],
    content: html`${heading(name, actions(visit, batch))}${batch.changeable ? remark : notice('plain', words.notOwn)}${card(null, facts(rows))}
${taken && card(words.taken, takenTable(visit, taken.taken))}
${state !== 'undone' && (await contentsCards(visit, wasSeen))}`,
  };
}

export async function recallView(visit: Visit): Promise<View> {
  const words = BATCH_WORDING[visit.language];
  const { id, name, files, changeable } = await visit.call('getBatch', { params: visit.params });
  if (!changeable) throw new Problem('not-own-batch', 'This batch belongs to somebody else.');
  const { taken } = await visit.call('listTaken', { params: visit.params });
  const counts = facts([
    [words.files, files],
    [words.taken, new Set(taken.map(({ document }) => document)).size],
  ]);
  return confirmation(visit, {
    title: words.recallTitle(name),
    content: html`<p>${words.recallTerms}</p>${counts}`,
    yes: words.recall,
    back: at`/batches/${id}`,
  });
}
