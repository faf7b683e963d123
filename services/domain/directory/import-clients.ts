import { sql } from 'slonik';
import { z } from 'zod';
import { CsvError, type CsvFault } from '../../platform/csv-faults.ts';
import { readCsv, totalsRows } from '../../platform/csv-import.ts';
import { statement, type Database } from '../../platform/postgres.ts';
import { commitAs } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { recordEvents } from '../journal/events.ts';
import { displayName } from '../plain-name.ts';
import { everyClient, type KnownClient } from './clients.ts';
import { codeHeadings, foldCode, readCode, withoutZeros, type CodedFile } from './code-column.ts';

const NAME_HEADINGS = [
  ['name', 'наименование', 'название', 'client name', 'company name', 'customer name'],
  ['наименование клиента', 'наименование контрагента', 'наименование организации'],
  ['краткое наименование', 'сокращенное наименование', 'наименование в программе'],
  ['полное наименование', 'название организации', 'название компании', 'full name'],
  ['client', 'customer', 'company', 'клиент', 'контрагент', 'организация', 'компания'],
  ['ФИО', 'имя'],
];

const importedClient = z.object({
  row: z.int(),
  code: z.string(),
  name: z.string(),
  outcome: z
    .enum(['added', 'known', 'other-name'])
    .describe('`other-name`: the code is known under `knownAs`, which stays.'),
  knownAs: z.string().optional(),
});
export type ImportedClient = z.output<typeof importedClient>;
type Row = Pick<ImportedClient, 'row' | 'code' | 'name'>;

export const clientImport = z.object({ clients: z.array(importedClient), totalsRows });
export type ClientImport = z.output<typeof clientImport>;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

export function readClients(file: CodedFile): { rows: Row[]; totalsRows: number[] } {
  const columns = { code: codeHeadings(file, ['id']), words: NAME_HEADINGS };
  const { rows, totalsRows, faults } = readCsv(file, columns);
  const byCode = new Map<string, Row>();
  for (const { row, ...cells } of rows) {
    const code = readCode(cells.code, row);
    const name = displayName.safeParse(oneLine(cells.words)).data;
    if (typeof code !== 'string') faults.push(code);
    else if (name === undefined) faults.push({ kind: 'bad-name', row });
    else {
      const earlier = byCode.get(foldCode(code));
      if (!earlier) byCode.set(foldCode(code), { row, code, name });
      else if (earlier.name !== name) {
        faults.push({ kind: 'repeated-code', row, value: code, other: earlier.row });
      }
    }
  }
  if (faults.length > 0) throw new CsvError(faults);
  return { rows: [...byCode.values()], totalsRows };
}

function compare(rows: Row[], clients: readonly KnownClient[]): ImportedClient[] {
  const byCode = new Map(clients.map((client) => [foldCode(client.code), client]));
  const asNumber = ({ code, name }: Row | KnownClient): string => `${withoutZeros(code)} ${name}`;
  const twins = new Map(clients.map((client) => [asNumber(client), client]));
  const faults: CsvFault[] = [];
  const compared = rows.map((row): ImportedClient => {
    const known = byCode.get(foldCode(row.code));
    if (known && oneLine(known.name) === row.name) return { ...row, outcome: 'known' };
    if (known) return { ...row, outcome: 'other-name', knownAs: known.name };
    const twin = twins.get(asNumber(row));
    if (twin) faults.push({ kind: 'lost-zeros', row: row.row, value: row.code, other: twin.code });
    return { ...row, outcome: 'added' };
  });
  if (faults.length > 0) throw new CsvError(faults);
  return compared;
}

/** Adds every new client or, with a `CsvError`, none. Nobody is renamed. */
export async function importClients(
  database: Database,
  asked: Permit<'add-clients'>,
  file: CodedFile,
  { dryRun }: { dryRun: boolean },
): Promise<ClientImport> {
  const { rows, totalsRows } = readClients(file);
  if (dryRun) return { clients: compare(rows, await everyClient(database, asked)), totalsRows };
  return commitAs(database, asked, async (tx, permit) => {
    // Keeps other writers of clients out, so that the comparison is still true at the commit.
    await tx.query(statement`lock table clients in share row exclusive mode`);
    const compared = compare(rows, await everyClient(tx, permit));
    const fresh = JSON.stringify(compared.filter(({ outcome }) => outcome === 'added'));
    const ids = await tx.anyFirst(sql.type(z.object({ id: z.string() }))`
      insert into clients (code, name)
      select * from json_to_recordset(${fresh}::json) as fresh (code text, name text)
      returning id
    `);
    await recordEvents(
      tx,
      ids.map((clientId) => ({ type: 'client-added', clientId, ...permit.acting })),
    );
    return { clients: compared, totalsRows };
  });
}
