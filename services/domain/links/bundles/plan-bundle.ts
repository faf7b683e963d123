import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../../platform/postgres/database.ts';
import type { Language, Translated } from '../../../platform/text/language.ts';
import { accountMayHave } from '../../access/account-rights.ts';
import { distinctNames, portableName } from '../../documents/archive-name.ts';
import { layOut, type PlacedEntry } from './zip-layout.ts';
import { dosTimeIn } from './zip-records.ts';

/** The account's language, for an untitled bundle's name, and the office's zone, for its times. */
export interface Locale {
  language: Language;
  timeZone: string;
}

export interface BundlePlan {
  sendingId: string;
  name: string;
  sizeBytes: number;
  entries: (PlacedEntry & { id: string })[];
}

const UNTITLED: Translated<string> = { en: 'Documents', ru: 'Документы' };

const member = z.object({
  id: z.string(),
  name: z.string(),
  sizeBytes: z.number(),
  createdAt: z.date(),
  signs: z.string().nullable(),
  title: z.string().nullable(),
});
type Member = z.output<typeof member>;

/** A signature follows its file's new name, since programs that check it pair the two by name. */
function entryNames(members: readonly Member[]): Map<string, string> {
  const files = members.filter(({ signs }) => signs === null);
  const signatures = members.filter(({ signs }) => signs !== null);
  const fileNames = distinctNames(files.map(({ name }) => name));
  const places = new Map(files.map(({ id }, place) => [id, place]));
  const wanted = signatures.map(({ name, signs }) => {
    const place = places.get(signs!);
    if (place === undefined || !name.startsWith(files[place]!.name)) return name;
    return fileNames[place]! + name.slice(files[place]!.name.length);
  });
  const names = distinctNames([...fileNames, ...wanted]);
  return new Map([...files, ...signatures].map(({ id }, place) => [id, names[place]!]));
}

/** The archive of a sending's documents that the account may have. Undefined if there are none. */
export async function planBundle(
  tx: Queries,
  { accountId, sendingId, locale }: { accountId: number; sendingId: string; locale: Locale },
): Promise<BundlePlan | undefined> {
  const members = await tx.any(sql.type(member)`
    select d.id, d.name, d.size_bytes, d.created_at, d.signs, s.title
    from documents d join sendings s on s.id = d.sending_id
    where d.sending_id = ${sendingId} and ${accountMayHave(accountId, 'd.id')}
    order by d.created_at, d.name, d.id
  `);
  const [first] = members;
  if (!first) return undefined;
  const { language, timeZone } = locale;
  const names = entryNames(members);
  const dosTime = dosTimeIn(timeZone);
  const files = members.map(({ id, sizeBytes, createdAt }) => ({
    id,
    name: names.get(id)!,
    sizeBytes,
    madeAt: Math.floor(+createdAt / 1000),
    dosTime: dosTime(+createdAt),
  }));
  // Swedish writes a date as 2027-01-02, which sorts well in a folder.
  const day = first.createdAt.toLocaleDateString('sv', { timeZone });
  // A colon is the usual way to head a title, as in "November: VAT", and no file name may hold one.
  const title = first.title?.replaceAll(': ', ' - ') ?? `${UNTITLED[language]} ${day}`;
  return { sendingId, name: portableName(`${title}.zip`), ...layOut(files) };
}
