import { hash } from 'node:crypto';
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { totalsRows } from '../../platform/tables/read-table.ts';
import { changeAccess } from '../access/change-access.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { reaches } from '../access/reach.ts';
import { recordEvents } from '../journal/events.ts';
import { client, CLIENT_COLUMNS, type Client } from './clients.ts';
import { foldCode, knownCodes, type CodedFile } from './code-column.ts';
import { compareClients, importedClient, type ImportedClient } from './compare-clients.ts';
import { editClients } from './edit-clients.ts';
import { memberMatcher, presentMembers } from './match-member.ts';
import { readClients, type ClientInFile } from './read-clients.ts';
import { setResponsible } from './responsible.ts';

export const clientImport = z.object({
  clients: z.array(importedClient),
  totalsRows,
  ignoredColumns: z.array(z.string()).describe('The headings of the columns that were not read.'),
  ignoredSheets: z.array(z.string()).describe('The sheets of a workbook that were not read.'),
  digest: z.string().describe('Of the new clients and the changes, to apply just these.'),
});
export type ClientImport = z.output<typeof clientImport>;

export interface ImportChoices {
  dryRun: boolean;
  /** Whether known clients are changed too. */
  update: boolean;
  /** A dry run's. The import is then refused unless it would do the same. */
  digest?: string | undefined;
}

/** The old values count too: nobody agreed to overwrite what a colleague has entered since. */
function digestOf(clients: ImportedClient[]): string {
  const effects = clients
    .filter(({ outcome, changes }) => outcome === 'added' || changes)
    .map(({ code, name, contacts, responsible, changes }) => [
      code,
      name,
      contacts,
      responsible,
      changes,
    ]);
  return hash('sha256', JSON.stringify(effects));
}

type Importer = Permit<'add-clients'>;

async function compare(
  db: Queries,
  permit: Importer,
  rows: readonly ClientInFile[],
): Promise<{ known: readonly Client[]; clients: ImportedClient[] }> {
  const known = await db.any(sql.type(client)`
    select ${CLIENT_COLUMNS} from clients c where ${reaches(permit, 'c.id')}
  `);
  const matchMember = memberMatcher(await presentMembers(db), permit);
  return { known, clients: compareClients(rows, known, matchMember) };
}

async function addNew(tx: Queries, permit: Importer, clients: ImportedClient[]): Promise<void> {
  const fresh = clients.filter(({ outcome }) => outcome === 'added');
  const rows = fresh.map(({ code, name, contacts = [] }) => ({ code, name, contacts }));
  const added = await tx.any(sql.type(z.object({ id: z.string(), code: z.string() }))`
    insert into clients (code, name, contacts)
    select * from json_to_recordset(${JSON.stringify(rows)}::json)
      as fresh (code text, name text, contacts jsonb)
    returning id, code
  `);
  await recordEvents(
    tx,
    added.map(({ id }) => ({ type: 'client-added', clientId: id, ...permit.acting })),
  );
  const ids = new Map(added.map(({ id, code }) => [code, id]));
  await setResponsible(
    tx,
    permit,
    fresh.flatMap(({ code, responsible }) =>
      responsible ? [{ clientId: ids.get(code)!, staffId: responsible.id }] : [],
    ),
  );
}

async function updateKnown(
  tx: Queries,
  permit: Importer,
  { known, clients }: Awaited<ReturnType<typeof compare>>,
): Promise<void> {
  const ids = new Map(known.map(({ id, code }) => [foldCode(code), id]));
  const changed = clients.flatMap(({ code, changes }) =>
    changes ? [{ clientId: ids.get(foldCode(code))!, ...changes }] : [],
  );
  await editClients(
    tx,
    permit,
    changed.map(({ clientId, name, contacts }) => ({
      clientId,
      name: name?.new,
      contacts: contacts?.new,
    })),
  );
  await setResponsible(
    tx,
    permit,
    changed.flatMap(({ clientId, responsible }) =>
      responsible ? [{ clientId, staffId: responsible.new.id }] : [],
    ),
  );
}

/**
 * Takes the whole file in one commit or, with a `CsvError`, none of it. Null, with nothing done, if
 * the digest is another import's.
 */
export async function importClients(
  database: Database,
  asked: Importer,
  file: CodedFile,
  { dryRun, update, digest }: ImportChoices,
): Promise<ClientImport | null> {
  const { rows, ...passedOver } = await readClients(file, await knownCodes(database, asked));
  const answerOf = (clients: ImportedClient[]): ClientImport | null => {
    const own = digestOf(clients);
    return (digest ?? own) === own ? { clients, ...passedOver, digest: own } : null;
  };
  if (dryRun) return answerOf((await compare(database, asked, rows)).clients);
  // A limited member loses a client that is given to somebody else.
  const mayReassign = update && rows.some(({ members }) => members.length > 0);
  return (mayReassign ? changeAccess : commitAs)(database, asked, async (tx, permit) => {
    // Keeps other writers of clients out, so that the comparison is still true at the commit.
    await tx.query(statement`lock table clients in share row exclusive mode`);
    const compared = await compare(tx, permit, rows);
    const answer = answerOf(compared.clients);
    if (!answer) return null;
    await addNew(tx, permit, compared.clients);
    if (update) await updateKnown(tx, permit, compared);
    return answer;
  });
}
