import { z } from 'zod';
import type { Principal } from '../../domain/access/principal.ts';
import type { Subject } from '../../domain/links/subject.ts';
import { findJournalRun, journalRun, requestJournalRun } from '../../domain/proofs/journal-runs.ts';
import { makeProof } from '../../domain/proofs/make-proof.ts';
import { proofSchema, type Proof } from '../../domain/proofs/proof.ts';
import { eventsForStaff } from '../../domain/proofs/proved-events.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byId, serialNumber } from './fields.ts';

const REFUSALS = {
  'not-sealed': 'The latest events are not sealed yet. If this lasts, check that the keeper runs.',
  'unknown-checkpoint': 'No checkpoint of this size covers any of these events.',
  'journal-altered': 'These events are not as they were sealed.',
};

const query = z.strictObject({
  checkpoint: z.coerce
    .number()
    .int()
    .positive()
    .optional()
    .describe("A checkpoint's size, as on a printed record: prove only what that one covers."),
});

async function prove(
  database: Queries,
  reader: Principal,
  subject: Subject,
  { checkpoint }: z.output<typeof query>,
): Promise<Proof> {
  const proving = await makeProof(database, eventsForStaff(reader, subject), checkpoint);
  if (proving.kind === 'proved') return proving.proof;
  if (proving.kind !== 'no-events') throw new Problem(proving.kind, REFUSALS[proving.kind]);
  throw 'sendingId' in subject
    ? new Problem('unknown-sending', `No sending with documents has the id ${subject.sendingId}.`)
    : new Problem('unknown-document', `No document has the id ${subject.documentId}.`);
}

const PROOF = {
  method: 'get',
  right: 'read',
  params: byId,
  query,
  status: 200,
  answer: proofSchema,
} as const;
const PROOF_PROBLEMS = ['not-sealed', 'unknown-checkpoint', 'journal-altered'] as const;

export const proofOperations = [
  operation({
    ...PROOF,
    id: 'getDocumentProof',
    summary: "Get a proof of a document's delivery, which `talon verify` checks with no server",
    path: '/documents/{id}/proof',
    problems: ['unknown-document', ...PROOF_PROBLEMS],
    handle: ({ params, query, permit }, { database }) =>
      prove(database, permit, { documentId: params.id }, query),
  }),
  operation({
    ...PROOF,
    id: 'getSendingProof',
    summary: "Get one proof for all of a sending's documents",
    path: '/sendings/{id}/proof',
    problems: ['unknown-sending', ...PROOF_PROBLEMS],
    handle: ({ params, query, permit }, { database }) =>
      prove(database, permit, { sendingId: params.id }, query),
  }),
  operation({
    id: 'requestJournalRun',
    summary: 'Have the keeper check the journal against its seal, or have it witnessed, now',
    method: 'post',
    path: '/journal/runs',
    right: 'manage-appliance',
    body: z.strictObject({ kind: journalRun.shape.kind }),
    status: 201,
    answer: journalRun,
    handle: ({ body, permit }, { database }) => requestJournalRun(database, permit, body.kind),
  }),
  operation({
    id: 'getJournalRun',
    summary: 'Read how a check or a witness has ended',
    method: 'get',
    path: '/journal/runs/{id}',
    right: 'manage-appliance',
    params: z.object({ id: serialNumber }),
    status: 200,
    answer: journalRun,
    problems: ['unknown-run'],
    async handle({ params: { id } }, { database }) {
      const run = await findJournalRun(database, id);
      if (!run) throw new Problem('unknown-run', `No check or witness has the id ${id}.`);
      return run;
    },
  }),
];
