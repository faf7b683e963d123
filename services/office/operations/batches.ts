import { z } from 'zod';
import { batchFile, listBatchFiles } from '../../domain/batches/batch-contents.ts';
import {
  batchRecord,
  findBatch,
  listBatches,
  listTaken,
  takenFile,
  type BatchRecord,
} from '../../domain/batches/batch-records.ts';
import { recallBatch, sendBatch, undoBatch, type Step } from '../../domain/batches/batch-steps.ts';
import { MAX_BATCH_FILES } from '../../domain/batches/plan.ts';
import { uploadBatchFile } from '../../domain/batches/upload-file.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { uploadProblem } from './document-upload.ts';
import { byId, next, pageQuery, serialNumber, uuid } from './fields.ts';

const batchWithTaken = batchRecord.extend({
  taken: z.array(takenFile).describe('Who has taken a file, or a part of one.'),
});

const STATE_WORDS: Record<BatchRecord['state'], string> = {
  open: 'The batch has not been sent. It can be undone, not recalled.',
  waiting: 'No client has seen the batch yet. It can be undone, not recalled.',
  released: 'The undo window has passed, and clients can see the batch. It can be recalled.',
  recalled: 'The batch has been recalled.',
  undone: 'The batch has been undone.',
};

const unknownBatch = (id: string): Problem =>
  new Problem('unknown-batch', `No batch has the id ${id}.`);

function batchAfter(step: Step, id: string): BatchRecord {
  if (!('batch' in step)) {
    if (step.outcome === 'unknown') throw unknownBatch(id);
    throw new Problem(
      'not-own-batch',
      'Whoever is limited to some clients can change only their own batches. ' +
        'Its documents can be recalled one by one.',
    );
  }
  const { state, files, planned } = step.batch;
  if (step.outcome === 'wrong-state') throw new Problem('batch-state', STATE_WORDS[state]);
  if (step.outcome === 'incomplete') {
    throw new Problem('batch-incomplete', `Only ${files} of ${planned} files are uploaded.`);
  }
  return step.batch;
}

export const batchOperations = [
  operation({
    id: 'uploadBatchFile',
    summary: "Upload one of the plan's files into an open batch; a repeat changes nothing",
    method: 'post',
    path: '/batches/{id}/files/{number}',
    right: 'send',
    params: byId.extend({ number: z.coerce.number().int().min(0).max(MAX_BATCH_FILES) }),
    takesFile: true,
    status: 204,
    problems: [
      ...(['unknown-batch', 'batch-state', 'other-content'] as const),
      ...(['empty-file', 'cut-short', 'too-large', 'no-room'] as const),
    ],
    async handle({ params: { id, number }, file, permit }, parts) {
      const upload = await uploadBatchFile(parts, permit, { batchId: id, number }, file);
      switch (upload.outcome) {
        case 'added':
          parts.metrics.uploads.inc({ outcome: 'added' });
          return parts.metrics.uploadedBytes.inc(upload.sizeBytes);
        case 'repeated':
          return;
        case 'unknown':
          throw new Problem('unknown-batch', `No batch ${id} is to send a file ${number}.`);
        case 'closed':
          throw new Problem('batch-state', 'The batch has been sent or undone.');
        case 'other-content':
          throw new Problem('other-content', 'These are not the bytes that the plan was made for.');
        default:
          parts.metrics.uploads.inc({ outcome: upload.outcome });
          throw uploadProblem(upload.outcome, parts.limits.policy);
      }
    },
  }),
  operation({
    id: 'sendBatch',
    summary: 'Send a batch: clients get it once the undo window has passed',
    method: 'post',
    path: '/batches/{id}/send',
    right: 'send',
    params: byId,
    query: z.strictObject({
      partial: z.stringbool().default(false).describe('Send it though some uploads are missing.'),
    }),
    status: 200,
    answer: batchRecord,
    problems: ['unknown-batch', 'not-own-batch', 'batch-state', 'batch-incomplete'],
    async handle({ params: { id }, query: { partial }, permit }, { database, batches }) {
      const terms = { partial, undoWindowMs: batches.undoWindow };
      return batchAfter(await sendBatch(database, permit, id, terms), id);
    },
  }),
  operation({
    id: 'undoBatch',
    summary: 'Throw away a batch that no client has seen yet',
    method: 'post',
    path: '/batches/{id}/undo',
    right: 'send',
    params: byId,
    status: 200,
    answer: batchRecord,
    problems: ['unknown-batch', 'not-own-batch', 'batch-state'],
    handle: async ({ params: { id }, permit }, { database }) =>
      batchAfter(await undoBatch(database, permit, id), id),
  }),
  operation({
    id: 'recallBatch',
    summary: "Recall all of a released batch's documents, and say who has already taken one",
    method: 'post',
    path: '/batches/{id}/recall',
    right: 'send',
    params: byId,
    status: 200,
    answer: batchWithTaken,
    problems: ['unknown-batch', 'not-own-batch', 'batch-state'],
    async handle({ params: { id }, permit }, { database }) {
      const batch = batchAfter(await recallBatch(database, permit, id), id);
      return { ...batch, taken: await listTaken(database, permit, id) };
    },
  }),
  operation({
    id: 'listBatches',
    summary: 'List batches, newest first',
    method: 'get',
    path: '/batches',
    right: 'read',
    query: pageQuery(uuid),
    status: 200,
    answer: z.object({ batches: z.array(batchRecord), next }),
    async handle({ query, permit }, { database }) {
      const { items, next } = await listBatches(database, permit, query);
      return { batches: items, next };
    },
  }),
  operation({
    id: 'getBatch',
    summary: 'Get a batch',
    method: 'get',
    path: '/batches/{id}',
    right: 'read',
    params: byId,
    status: 200,
    answer: batchRecord,
    problems: ['unknown-batch'],
    async handle({ params: { id }, permit }, { database }) {
      const batch = await findBatch(database, permit, id);
      if (!batch) throw unknownBatch(id);
      return batch;
    },
  }),
  operation({
    id: 'listBatchFiles',
    summary: 'List what a batch held back, and what it sends to whom',
    method: 'get',
    path: '/batches/{id}/files',
    right: 'read',
    params: byId,
    query: pageQuery(serialNumber),
    status: 200,
    answer: z.object({ files: z.array(batchFile), next }),
    problems: ['unknown-batch'],
    async handle({ params: { id }, query, permit }, { database }) {
      if (!(await findBatch(database, permit, id))) throw unknownBatch(id);
      const { items, next } = await listBatchFiles(database, permit, id, query);
      return { files: items, next };
    },
  }),
  operation({
    id: 'listTaken',
    summary: "List who has taken one of a batch's files, or a part of one",
    method: 'get',
    path: '/batches/{id}/taken',
    right: 'read',
    params: byId,
    status: 200,
    answer: batchWithTaken.pick({ taken: true }),
    problems: ['unknown-batch'],
    async handle({ params: { id }, permit }, { database }) {
      if (!(await findBatch(database, permit, id))) throw unknownBatch(id);
      return { taken: await listTaken(database, permit, id) };
    },
  }),
];
