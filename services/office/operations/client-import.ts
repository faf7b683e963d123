import { z } from 'zod';
import { renewPermit } from '../../domain/access/commit-as.ts';
import { clientImport, importClients } from '../../domain/directory/import-clients.ts';
import { MAX_CSV_BYTES } from '../../platform/tables/read-table.ts';
import { csvChoices, refuseCsv } from '../csv-problem.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { wholeBody } from '../whole-body.ts';

export const clientImportOperations = [
  operation({
    id: 'importClients',
    summary:
      'Add and update the clients in an .xlsx or CSV file: all or, if a code or name is at fault, none',
    method: 'post',
    path: '/client-imports',
    right: 'add-clients',
    query: z.strictObject({
      ...csvChoices,
      dryRun: z.stringbool().default(false),
      update: z
        .stringbool()
        .default(false)
        .describe("Also apply the `changes` to known clients' names, contacts and members."),
      digest: z
        .hash('sha256')
        .optional()
        .describe("A dry run's. The import is refused unless it would do the same."),
    }),
    takesFile: true,
    status: 200,
    answer: clientImport.extend({ dryRun: z.boolean(), update: z.boolean() }),
    problems: ['invalid-csv', 'import-changed', 'too-large', 'cut-short'],
    async handle({ query: { dryRun, update, digest, ...choices }, file, permit: asked }, parts) {
      const csv = { ...choices, bytes: await wholeBody(file, MAX_CSV_BYTES) };
      const database = (await parts.openTransaction?.()) ?? parts.database;
      const permit = dryRun ? await renewPermit(database, asked) : asked;
      const imported = await importClients(database, permit, csv, { dryRun, update, digest }).catch(
        refuseCsv,
      );
      if (imported) return { dryRun, update, ...imported };
      throw new Problem(
        'import-changed',
        'The file or the clients have changed since that dry run, so nothing was changed. Check it again.',
      );
    },
  }),
];
