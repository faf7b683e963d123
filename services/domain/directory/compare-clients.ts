import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { CsvError, type CsvFault } from '../../platform/tables/faults.ts';
import { client, type Client } from './clients.ts';
import { foldCode, withoutZeros } from './code-column.ts';
import { contactWords } from './contact-changes.ts';
import type { MemberMatcher } from './match-member.ts';
import { mergeContacts } from './merge-contacts.ts';
import { nameForm } from './name-form.ts';
import { oneLine, type ClientInFile } from './read-clients.ts';
import { addSkip, listSkipped, skippedValue } from './skipped-values.ts';

const { contacts, responsible } = client.shape;
const member = responsible.unwrap();

const clientChanges = z.object({
  name: z.object({ old: z.string(), new: z.string() }).optional(),
  contacts: z.object({ old: contacts, new: contacts }).optional(),
  responsible: z.object({ old: member.nullable(), new: member }).optional(),
});
export type ClientChanges = z.output<typeof clientChanges>;

export const importedClient = z.object({
  row: z.int().describe('The first of its rows.'),
  code: z.string(),
  name: z.string(),
  outcome: z
    .enum(['added', 'known', 'other-name'])
    .describe('`other-name`: the code is known under `knownAs`, which stays without `update`.'),
  knownAs: z.string().optional(),
  contacts: contacts.optional().describe("A new client's, if it has any."),
  responsible: member.optional().describe("A new client's, if it has one."),
  changes: clientChanges
    .optional()
    .describe('Where the file differs from a known client. They are applied only with `update`.'),
  skipped: z.array(skippedValue).optional().describe('What is not taken from its rows, and why.'),
});
export type ImportedClient = z.output<typeof importedClient>;

function compareClient(
  listed: ClientInFile,
  matchMember: MemberMatcher,
  known?: Client,
): ImportedClient {
  const { row, code, name } = listed;
  const { member, skips } = matchMember(listed.members, known?.id);
  const { contacts, over } = mergeContacts(known?.contacts ?? [], listed.contacts);
  for (const contact of over) {
    addSkip(skips, { row: contact.row, value: contactWords(contact), reason: 'too-many-contacts' });
  }
  const skipped = listSkipped([...listed.skips, ...skips]);
  const common = { row, code, name, ...(skipped.length > 0 && { skipped }) };
  if (!known) {
    const details = { ...(contacts.length > 0 && { contacts }), responsible: member };
    return { ...common, outcome: 'added', ...details };
  }
  const changes: ClientChanges = {};
  if (oneLine(known.name) !== name) changes.name = { old: known.name, new: name };
  if (!isDeepStrictEqual(known.contacts, contacts)) {
    changes.contacts = { old: known.contacts, new: contacts };
  }
  if (member && member.id !== known.responsible?.id) {
    changes.responsible = { old: known.responsible, new: member };
  }
  if (changes.name) return { ...common, outcome: 'other-name', knownAs: known.name, changes };
  return { ...common, outcome: 'known', ...(Object.keys(changes).length > 0 && { changes }) };
}

/** What an import would do. Throws `CsvError` rather than add a known client under a damaged code. */
export function compareClients(
  rows: readonly ClientInFile[],
  clients: readonly Client[],
  matchMember: MemberMatcher,
): ImportedClient[] {
  const byCode = new Map(clients.map((client) => [foldCode(client.code), client]));
  const asNumber = ({ code, name }: ClientInFile | Client): string =>
    `${withoutZeros(code)} ${nameForm(name)}`;
  const twins = new Map(clients.map((client) => [asNumber(client), client]));
  const faults: CsvFault[] = [];
  const compared = rows.map((listed): ImportedClient => {
    const { row, code, name } = listed;
    const known = byCode.get(foldCode(code));
    const twin = twins.get(asNumber(listed));
    if (twin && !known) faults.push({ kind: 'lost-zeros', row, value: code, other: twin.code });
    if (twin && known && twin !== known && oneLine(known.name) !== name) {
      // The row of `007`, stripped of its zeros, would give its name and member to client `7`.
      const skipped = listSkipped([{ row, value: name, reason: 'lost-zeros' }]);
      return { row, code, name, outcome: 'other-name', knownAs: known.name, skipped };
    }
    return compareClient(listed, matchMember, known);
  });
  if (faults.length > 0) throw new CsvError(faults);
  return compared;
}
