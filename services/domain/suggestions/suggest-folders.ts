import { z } from 'zod';
import type { Statements } from '../batches/statements.ts';
import type { KnownClient } from '../directory/clients.ts';
import type { Assigner } from '../matching/assign-files.ts';
import { readName } from '../matching/client-names.ts';
import { namesOf, onlySorts } from '../matching/match-path.ts';
import { isGeneric, isShort, plain, wordsOf } from '../matching/words.ts';
import { indexSimilar } from './similar-clients.ts';

const MAX_OFFERED = 5;

export const folderSuggestion = z.object({
  path: z
    .string()
    .describe('With a closing `/`. Empty for the chosen folder itself, which takes a choice.'),
  name: z.string().describe('What to confirm in `folderNames`.'),
  files: z.int(),
  clients: z
    .array(z.object({ code: z.string(), name: z.string() }))
    .describe(
      'Whose it may be, the best first. Beside a likely one, the others are its near-twins.',
    ),
  likely: z
    .boolean()
    .describe('Whether it has the name of the first client alone. If not, a person must pick.'),
});
export type FolderSuggestion = z.output<typeof folderSuggestion>;

/** How many folders of a path only sort its files by time or kind, from the top. */
export function sortingDepth(assigner: Assigner, names: readonly string[]): number {
  const depth = names.slice(0, -1).findIndex((name, at) => !onlySorts(assigner, name, at));
  return depth < 0 ? names.length - 1 : depth;
}

/** The folder that stands between a held file and its client, if there is one. */
function folderInDoubt(assigner: Assigner, path: string): string[] {
  const names = namesOf(path);
  const depth = sortingDepth(assigner, names);
  const upTo = (depth: number): string[] => [`${path.split('/', depth + 1).join('/')}/`];
  if (depth < names.length - 1)
    return assigner.ownerOf(names[depth]!, depth).reason ? upTo(depth) : [];
  // `12 Декабрь` is asked about only if no folder below it may tell.
  return depth > 0 && assigner.ownerOf(names[0]!, 0).reason === 'maybe-period' ? upTo(0) : [];
}

const isDate = (word: string): boolean => isGeneric(word) && !/^(\d{1,3}|.)$/.test(word);

/** "These folders look like these clients." `held` are the paths of the files that no rule sends. */
export function suggestFolders(
  assigner: Assigner,
  { clients, index: { named }, folder, paths }: Statements,
  held: readonly string[],
): FolderSuggestion[] {
  const { codesIn, ownerOf, suspects } = assigner;
  if (suspects && held.length > 0) {
    const offered = suspects.slice(0, MAX_OFFERED);
    return [{ path: '', name: folder, files: held.length, clients: offered, likely: false }];
  }
  const inDoubt = Map.groupBy(
    held.flatMap((path) => folderInDoubt(assigner, path)),
    (path) => path,
  );
  if (inDoubt.size === 0) return [];
  const similarTo = indexSimilar(clients);
  const haveFolders = new Set(
    new Set(paths.flatMap((path) => namesOf(path).slice(0, -1))).values().flatMap((name) => {
      const owner = ownerOf(name, 0);
      return owner.reason ? namedBy(name) : [owner.client];
    }),
  );

  const datesIn = (name: string): string => wordsOf(name).filter(isDate).join(' ');
  const byDates = Map.groupBy(inDoubt.keys(), (path) => datesIn(path.split('/').at(-2)!));

  /** Those that a name stands for, alone or beside a period, a place in a list or their own code. */
  function namedBy(name: string): KnownClient[] {
    const byOwnCode = codesIn(name).filter(({ client, start, end }) => {
      const rest = `${name.slice(0, start)} ${name.slice(end)}`;
      return named(rest.replace(/(?<!\p{L})инн(?!\p{L})/u, '')).includes(client);
    });
    const unnumbered = name.replace(/^\d{1,3}[ ._)-]+/, '');
    const undated = wordsOf(unnumbered).filter((word) => !isDate(word));
    // `45. Омега` has the words of Омега-45, and may as well be Омега in a numbered list.
    const whole = named(name).length > 0 ? [...named(name), ...named(unnumbered)] : [];
    const readings = [whole, byOwnCode.map(({ client }) => client), named(undated.join(' '))];
    return [...new Set(readings.find(({ length }) => length > 0))];
  }

  const byCode = new Map(clients.map((client) => [client.code, client]));
  return [...inDoubt].map(([path, { length: files }]) => {
    const written = path.split('/').at(-2)!;
    const name = plain(written);
    const [{ form }, { longer, near }] = [readName(name), similarTo(name)];
    const [alike, mentions] = [namedBy(name), codesIn(name)];
    // Of ООО Вектор and АО Вектор, the folder's own legal form picks one. Another form is a doubt.
    const fitting = alike.filter(
      (client) => !form || (readName(client.name).form ?? form) === form,
    );
    const owner = ownerOf(name, 0);
    const disputing = owner.reason === 'two-clients' ? owner.codes : [];
    const likely =
      disputing.length === 0 &&
      !isGeneric(name) &&
      fitting.length === 1 &&
      // `Омега 2020` may be another firm, unless other folders have that date too.
      (named(name).length > 0 || !datesIn(name) || byDates.get(datesIn(name))!.length > 1) &&
      mentions.every(({ client, code }) => client === fitting[0] || isShort(code)) &&
      longer.every((client) => haveFolders.has(client));
    const coded = mentions.filter(({ code, start }) => start === 0 || !isShort(code));
    const offered = new Set([
      ...disputing.map((code) => byCode.get(code)!),
      ...fitting,
      ...alike,
      ...coded.map(({ client }) => client),
      ...longer,
      ...near,
    ]);
    return { path, name: written, files, clients: [...offered].slice(0, MAX_OFFERED), likely };
  });
}
