import { z } from 'zod';
import { may } from '../../../domain/access/principal.ts';
import { MAX_PATTERNS } from '../../../domain/batches/pattern.ts';
import { MAX_BATCH_FILES, planAnswers } from '../../../domain/batches/plan.ts';
import { isSystemFile } from '../../../domain/batches/system-files.ts';
import { html } from '../../../platform/text/html.ts';
import { Problem } from '../../problems.ts';
import { parse } from '../../read-call.ts';
import { accountLabel, readAccounts } from '../clients/accounts.ts';
import type { ConsolePage, Reply, Visit } from '../page.ts';
import { choice } from '../parts.ts';
import { refused, statusOf } from '../refusals.ts';
import { clientLabel } from './client-label.ts';
import { faultsNotice } from './csv-form.ts';
import { folderView } from './folder-page.ts';
import { FOLDER_WORDING } from './folder-wording.ts';
import { patternFault } from './pattern-fault.ts';
import { planMarkup, type ShownPlan } from './plan-view.ts';
import { postedJson } from './posted-json.ts';

const CLIENTS_OFFERED = 8;

const listedPaths = z.array(z.string()).max(MAX_BATCH_FILES);
const givenAnswers = z.strictObject({
  patterns: z.array(z.string()).max(MAX_PATTERNS).default([]),
  folderNames: planAnswers.shape.folderNames,
  save: z.boolean(),
});

/** Says which paths are system files, so that the script neither reads nor counts them. */
async function sift(visit: Visit): Promise<Reply> {
  const paths = parse(listedPaths, await postedJson(visit), 'invalid-request');
  return { json: { isSystem: paths.map(isSystemFile) } };
}

async function plan(visit: Visit): Promise<Reply> {
  const body = await postedJson(visit);
  const made = await visit.call('planBatch', { body }).catch(refused);
  if (made instanceof Problem) {
    const { again } = FOLDER_WORDING[visit.language].script;
    const { markup } =
      html`${faultsNotice(visit, made)}<button type="button" class="secondary" data-again>${again}</button>`;
    return { json: { markup }, status: statusOf(made) };
  }
  const { files: offered } = body as { files: ShownPlan['offered'] };
  const systemFiles = Number(visit.form.get('systemFiles')) || 0;
  const { markup } = planMarkup(visit, { ...made, offered, systemFiles });
  return { json: { markup, digest: made.digest } };
}

/** Saves what the member may save. The rest comes back, to go with each request for the plan. */
async function takeAnswers(visit: Visit): Promise<Reply> {
  const { save, ...given } = parse(givenAnswers, await postedJson(visit), 'invalid-request');
  const message = given.patterns.map((text) => patternFault(visit, text)).find(Boolean);
  if (message) return { json: { kind: 'invalid-request', message }, status: 400 };
  const isWhole = save && may(visit.staff, 'set-rules');
  const { saved = [], unsaved = [] } = Object.groupBy(given.folderNames, ({ client }) =>
    isWhole || (save && client !== null) ? 'saved' : 'unsaved',
  );
  const body = { patterns: isWhole ? given.patterns : [], folderNames: saved };
  const isSaved = body.patterns.length + saved.length > 0;
  if (isSaved) await visit.call('saveMatchingRules', { body });
  return { json: { isSaved, patterns: isWhole ? [] : given.patterns, folderNames: unsaved } };
}

async function findClients({ call, query, language, words }: Visit): Promise<Reply> {
  const { clients, next } = await call('listClients', {
    query: { search: query.q, limit: CLIENTS_OFFERED },
  });
  const found: { code: string; name: string }[] = [...clients];
  // The code 7 is a part of many others, which may fill the list before it.
  if (next && query.q && !clients.some(({ code }) => code === query.q)) {
    const exact = await call('getClient', { params: { code: query.q.trim() } }).catch(refused);
    if (!(exact instanceof Problem || clients.some(({ code }) => code === exact.code)))
      found.unshift(exact);
  }
  const options = found.map(({ code, name }) =>
    choice('radio', 'client', code, clientLabel(name, code)),
  );
  const remark = next
    ? FOLDER_WORDING[language].moreClients
    : found.length === 0 && words.nothingFound;
  return { json: { markup: html`${options}<small>${remark}</small>`.markup } };
}

async function offerAccounts(visit: Visit): Promise<Reply> {
  const words = FOLDER_WORDING[visit.language];
  const boxes = (await readAccounts(visit, visit.params.code!)).map((bound) =>
    choice('checkbox', 'accounts', bound.account, accountLabel(visit, bound)),
  );
  const fields = html`<fieldset><legend>${words.accounts}</legend><small>${words.accountsHint}</small>${boxes}</fieldset>`;
  return { json: { markup: boxes.length > 0 ? fields.markup : '' } };
}

const GET = { method: 'get', right: 'send' } as const;
const POST = { method: 'post', right: 'send', takesFiles: true } as const;

/** The folder's page, and what its script asks while a plan is made and mended. */
export const planPages: ConsolePage[] = [
  { ...GET, path: '/batches/new', handle: folderView },
  { ...GET, path: '/batches/clients', handle: findClients },
  { ...GET, path: '/batches/clients/{code}', handle: offerAccounts },
  { ...POST, path: '/batches/sift', handle: sift },
  { ...POST, path: '/batches/plan', handle: plan },
  { ...POST, path: '/batches/answers', handle: takeAnswers },
];
