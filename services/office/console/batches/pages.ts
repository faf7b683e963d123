import { Problem } from '../../problems.ts';
import { at, type ConsolePage, type Reply, type Visit } from '../page.ts';
import { batchesView, batchView, recallView } from './batch-page.ts';
import { planPages } from './plan-pages.ts';
import { onlyFile, postedJson } from './posted-json.ts';
import { rulesPages } from './rules-pages.ts';
import { BATCH_WORDING } from './wording.ts';

const backToBatch = ({ byScript }: Visit, { id }: { id: string }): Reply =>
  byScript ? { json: { id } } : { redirect: at`/batches/${id}` };

const POST = { method: 'post', right: 'send' } as const;

export const batchPages: ConsolePage[] = [
  {
    method: 'get',
    path: '/batches',
    right: 'read',
    menu: (language) => BATCH_WORDING[language].title,
    handle: batchesView,
  },
  ...planPages,
  ...rulesPages,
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
