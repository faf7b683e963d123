import { z } from 'zod';
import { renewPermit } from '../../domain/access/commit-as.ts';
import type { Permit } from '../../domain/access/principal.ts';
import { batchRecord, findBatch } from '../../domain/batches/batch-records.ts';
import { makePlan, type Plan } from '../../domain/batches/make-plan.ts';
import { oddity } from '../../domain/batches/oddities.ts';
import { openBatch } from '../../domain/batches/open-batch.ts';
import {
  MAX_BATCH_FILES,
  offeredFile,
  planAnswers,
  planChoices,
  plannedFile,
} from '../../domain/batches/plan.ts';
import { batchWords, plannedSending } from '../../domain/batches/planned-sendings.ts';
import { displayName } from '../../domain/plain-name.ts';
import { suggestions } from '../../domain/suggestions/suggest.ts';
import { totalsRows } from '../../platform/tables/read-table.ts';
import { columnHeading, csvChoices, refuseCsv } from '../csv-problem.ts';
import { operation, type OfficeParts } from '../operation.ts';
import { Problem } from '../problems.ts';

export const MAX_PLAN_BYTES = 12 * 1024 * 1024;

const planBody = z.strictObject({
  files: z
    .array(offeredFile)
    .min(1, 'is empty')
    .max(MAX_BATCH_FILES, `holds more than ${MAX_BATCH_FILES} files; send them in parts`),
  folder: z
    .string()
    .max(300)
    .optional()
    .describe(
      "The folder's own name. It picks nobody, but if it looks like a client's, files for others are held.",
    ),
  manifest: z
    .strictObject({
      content: z.base64().describe("The CSV file's bytes."),
      ...csvChoices,
      titleColumn: columnHeading.describe(
        "The heading over each client's title, if it is not `Title for client`.",
      ),
      noteColumn: columnHeading.describe(
        "The heading over each client's note, if it is not `Note for client`.",
      ),
    })
    .optional()
    .describe('Says which file is whose. The other rules go on for files that it does not list.'),
  ...batchWords.shape,
  ...planChoices.shape,
  ...planAnswers.shape,
});

const planAnswer = z.object({
  files: z.array(plannedFile),
  suggestions: suggestions.describe('The held files, grouped under questions for a person.'),
  oddities: z.array(oddity).describe("What is odd against the clients' last months."),
  missing: z
    .array(z.object({ row: z.int(), file: z.string(), code: z.string() }))
    .describe("The manifest's rows that name no file."),
  totalsRows,
  sendings: z
    .array(plannedSending)
    .describe('What each client will read, where there is anything.'),
  unusedWords: z.array(z.string()).describe('The codes that have a title or a note, and no file.'),
  unreadColumns: z
    .array(z.string())
    .describe("The manifest's headings, such as `Note`, that are read only if they are named."),
  digest: z.string().describe('Stands for what would go to whom.'),
});
export type PlanAnswer = z.output<typeof planAnswer>;

async function plan(
  asked: Permit<'send'>,
  { manifest, ...request }: z.output<typeof planBody>,
  { database, limits }: OfficeParts,
): Promise<Plan> {
  const reader = await renewPermit(database, asked);
  const csv = manifest && { ...manifest, bytes: Buffer.from(manifest.content, 'base64') };
  return makePlan(database, reader, { ...request, manifest: csv }, limits.policy.maxSize).catch(
    refuseCsv,
  );
}

export const batchPlanOperations = [
  operation({
    id: 'planBatch',
    summary: 'A dry run: say which file would go to whom, and change nothing',
    method: 'post',
    path: '/batch-plans',
    right: 'send',
    body: planBody,
    maxBodyBytes: MAX_PLAN_BYTES,
    status: 200,
    answer: planAnswer,
    problems: ['invalid-csv', 'unknown-client'],
    handle: ({ body, permit }, parts) => plan(permit, body, parts),
  }),
  operation({
    id: 'openBatch',
    summary: 'Make the plan, and open a batch for the files that it sends',
    method: 'post',
    path: '/batches',
    right: 'send',
    body: planBody.extend({
      name: displayName.describe('For staff only. Clients read `title`.'),
      digest: z
        .string()
        .optional()
        .describe("A dry run's. If the plan now differs, it is refused."),
    }),
    maxBodyBytes: MAX_PLAN_BYTES,
    status: 201,
    answer: planAnswer.extend({
      batch: batchRecord.nullable().describe('Null if there is nothing to send.'),
    }),
    problems: ['invalid-csv', 'unknown-client', 'plan-changed'],
    async handle({ body, permit }, parts) {
      const made = await plan(permit, body, parts);
      if (body.digest !== undefined && body.digest !== made.digest) {
        throw new Problem('plan-changed', 'The plan is no longer the one of that dry run.');
      }
      if (made.outgoing.length === 0) return { ...made, batch: null };
      const { id, uploaded } = await openBatch(parts.database, permit, body.name, made);
      for (const { number } of made.outgoing) made.files[number]!.uploaded = uploaded.has(number);
      return { ...made, batch: await findBatch(parts.database, permit, id) };
    },
  }),
];
