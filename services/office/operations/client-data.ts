import { z } from 'zod';
import { eraseClient, erasure } from '../../domain/client-data/erase-client.ts';
import { exportClient } from '../../domain/client-data/export-client.ts';
import { attachment } from '../attachment.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { byCode } from './fields.ts';
import { requireClient } from './lookups.ts';

const folded = (code: string): string => code.normalize('NFC').trim().toLowerCase();

export const clientDataOperations = [
  operation({
    id: 'exportClient',
    summary: "Get a ZIP archive of a client's documents, accounts and journal",
    method: 'post',
    path: '/clients/{code}/export',
    right: 'client-data',
    params: byCode,
    status: 200,
    answer: attachment,
    answersFile: 'application/zip',
    problems: ['unknown-client'],
    async handle({ params, permit }, parts) {
      const client = await requireClient(parts.database, permit, params.code);
      return { name: `${client.code}.zip`, body: await exportClient(parts, permit, client) };
    },
  }),
  operation({
    id: 'eraseClient',
    summary: "Erase a client, their files and their accounts' details, for good",
    method: 'post',
    path: '/clients/{code}/erasure',
    right: 'client-data',
    params: byCode,
    body: z.strictObject({ confirm: z.string().max(200).describe("The client's code again.") }),
    status: 200,
    answer: erasure,
    problems: ['unknown-client', 'not-confirmed'],
    async handle({ params, body, permit }, { database }) {
      const { id, code } = await requireClient(database, permit, params.code);
      if (folded(body.confirm) !== folded(code)) {
        throw new Problem('not-confirmed', "That is not the client's code, so nothing was erased.");
      }
      const erased = await eraseClient(database, permit, id);
      if (!erased) throw new Problem('unknown-client', 'The client has just been erased.');
      return erased;
    },
  }),
];
