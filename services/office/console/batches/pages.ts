import { MAX_PLAN_BYTES } from '../../operations/batch-plans.ts';
import { Problem } from '../../problems.ts';
import { parseJson } from '../../read-call.ts';
import { wholeBody } from '../../whole-body.ts';
import { at, type ConsolePage, type PostedFile, type Reply, type Visit } from '../page.ts';
import { refused, statusOf } from '../refusals.ts';
import { batchesView, batchView, recallView } from './batch-page.ts';
import { faultsNotice } from './csv-form.ts';
import { folderView, planMarkup } from './folder-page.ts';
import { BATCH_WORDING } from './wording.ts';

async function onlyFile({ files }: Visit): Promise<PostedFile['body']> {
  for await (const { body } of files) return body;
  throw new Problem('invalid-request', 'No file was sent.');
}

/** A list of thousands of files is more than a form may hold, so the script posts it as a file. */
const postedJson = async (visit: Visit): Promise<unknown> =>
  parseJson(await wholeBody(await onlyFile(visit), MAX_PLAN_BYTES));

const backToBatch = ({ byScript }: Visit, { id }: { id: string }): Reply =>
  byScript ? { json: { id } } : { redirect: at`/batches/${id}` };

const POST = { method: 'post', right: 'send' } as const;

export const batchPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/batches',
    right: 'read',
    menu: { en: BATCH_WORDING.en.title, ru: BATCH_WORDING.ru.title },
    handle: batchesView,
  },
  { method: 'get', path: '/batches/new', right: 'send', handle: folderView },
  {
    ...POST,
    path: '/batches/plan',
    takesFiles: true,
    async handle(visit) {
      const plan = await visit.call('planBatch', { body: await postedJson(visit) }).catch(refused);
      return plan instanceof Problem
        ? { json: { markup: faultsNotice(visit, plan).markup }, status: statusOf(plan) }
        : { json: { markup: planMarkup(visit, plan).markup, digest: plan.digest } };
    },
  },
  {
    ...POST,
    path: '/batches',
    takesFiles: true,
    async handle(visit) {
      const { batch, files } = await visit.call('openBatch', { body: await postedJson(visit) });
      if (!batch) throw new Problem('plan-changed', 'There is nothing to send.');
      const wanted = files.filter(({ verdict, uploaded }) => verdict === 'send' && !uploaded);
      return { json: { id: batch.id, wanted: wanted.map(({ number }) => number) } };
    },
  },
  { method: 'get', path: '/batches/{id}', right: 'read', handle: batchView },
  {
    ...POST,
    path: '/batches/{id}/files/{number}',
    takesFiles: true,
    async handle(visit) {
      await visit.call('uploadBatchFile', { params: visit.params, file: await onlyFile(visit) });
      return { json: {} };
    },
  },
  {
    ...POST,
    path: '/batches/{id}/send',
    async handle(visit) {
      const query = { partial: visit.form.get('partial') ?? undefined };
      return backToBatch(visit, await visit.call('sendBatch', { params: visit.params, query }));
    },
  },
  {
    ...POST,
    path: '/batches/{id}/undo',
    handle: async (visit) =>
      backToBatch(visit, await visit.call('undoBatch', { params: visit.params })),
  },
  { method: 'get', path: '/batches/{id}/recall', right: 'send', handle: recallView },
  {
    ...POST,
    path: '/batches/{id}/recall',
    handle: async (visit) =>
      backToBatch(visit, await visit.call('recallBatch', { params: visit.params })),
  },
];
