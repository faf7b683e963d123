import { z } from 'zod';
import { renewPermit } from '../../domain/access/commit-as.ts';
import { clientImport, importClients } from '../../domain/directory/import-clients.ts';
import { MAX_CSV_BYTES } from '../../platform/csv-import.ts';
import { csvChoices, refuseCsv } from '../csv-problem.ts';
import { operation } from '../operation.ts';
import { wholeBody } from '../whole-body.ts';

export const clientImportOperations = [
  operation({
    id: 'importClients',
    summary:
      'Add and update the clients in a CSV file: all or, if a code or name is at fault, none',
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
    }),
    takesFile: true,
    status: 200,
    answer: clientImport.extend({ dryRun: z.boolean(), update: z.boolean() }),
    problems: ['invalid-csv', 'too-large', 'cut-short'],
    async handle({ query: { dryRun, update, ...choices }, file, permit: asked }, { database }) {
      const csv = { ...choices, bytes: await wholeBody(file, MAX_CSV_BYTES) };
      const permit = dryRun ? await renewPermit(database, asked) : asked;
      const imported = await importClients(database, permit, csv, { dryRun, update }).catch(
        refuseCsv,
      );
      return { dryRun, update, ...imported };
    },
  }),
];
