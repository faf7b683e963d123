import { z } from 'zod';
import type { KnownClient } from '../directory/clients.ts';
import type { Assigner } from '../matching/assign-files.ts';
import { namesOf } from '../matching/match-path.ts';
import { isGeneric, isShortNumber, plain, readName, wordsOf } from '../matching/words.ts';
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
export function sortingDepth({ ownerOf }: Assigner, names: readonly string[]): number {
  const depth = names.slice(0, -1).findIndex((name, place) => {
    const { kind } = ownerOf(name, place);
    if (kind === 'maybe-period') return place === 0 && /^\d+$/.test(name);
    return kind !== 'generic' && kind !== 'nobody';
  });
  return depth < 0 ? names.length - 1 : depth;
}

/** The folder that stands between a held file and its client, if there is one. */
function folderInDoubt(assigner: Assigner, path: string): { path: string; place: number } | null {
  const names = namesOf(path);
  const depth = sortingDepth(assigner, names);
  const isFolder = depth < names.length - 1;
  if (isFolder && assigner.ownerOf(names[depth]!, depth).kind === 'client') return null;
  // `12 Декабрь` is asked about only if no folder below it may tell.
  if (!isFolder && (depth === 0 || assigner.ownerOf(names[0]!).kind !== 'maybe-period'))
    return null;
  const place = isFolder ? depth : 0;
  return { path: `${path.split('/', place + 1).join('/')}/`, place };
}

/** "These folders look like these clients." `all` and `held` are the paths of the batch's files. */
export function suggestFolders(
  assigner: Assigner,
  clients: readonly KnownClient[],
  { folder, all, held }: { folder: string; all: readonly string[]; held: readonly string[] },
): FolderSuggestion[] {
  const { index, ownerOf, possibleOwners } = assigner;
  if (held.length === 0) return [];
  if (possibleOwners) {
    return [{ path: '', name: folder, files: held.length, clients: possibleOwners, likely: false }];
  }
  const inDoubt = Map.groupBy(
    held.flatMap((path) => folderInDoubt(assigner, path) ?? []),
    ({ path }) => path,
  );
  if (inDoubt.size === 0) return [];
  const similarTo = indexSimilar(clients);
  const folders = new Set(all.flatMap((path) => namesOf(path).slice(0, -1)));
  const haveFolders = new Set(folders.values().flatMap((name) => ownerOf(name).clients));

  /** Those that the name stands for, beside a period or the client's own code. */
  function namedBy(name: string): KnownClient[] {
    const whole = index.named(name);
    if (whole.length > 0) return whole;
    const byCode = index.codesIn(name).filter(({ client, start, end }) => {
      const rest = `${name.slice(0, start)} ${name.slice(end)}`.replace(
        /(?<!\p{L})инн(?!\p{L})/u,
        '',
      );
      return index.named(rest).includes(client);
    });
    if (byCode.length > 0) return [...new Set(byCode.map(({ client }) => client))];
    const isDated = (word: string): boolean => isGeneric(word) && !/^(\d{1,3}|.)$/.test(word);
    return index.named(
      wordsOf(name)
        .filter((word) => !isDated(word))
        .join(' '),
    );
  }

  return [...inDoubt].map(([path, files]) => {
    const written = path.split('/').at(-2)!;
    const name = plain(written);
    const owner = ownerOf(name, files[0]!.place);
    const [{ form }, { longer, near }] = [readName(name), similarTo(name)];
    const formOf = (client: KnownClient): string | undefined => readName(client.name).form;
    const named = namedBy(name);
    // Of ООО Вектор and АО Вектор, the folder's own legal form picks one. Another form is a doubt.
    const fitting = named.filter((client) => !form || (formOf(client) ?? form) === form);
    const coded = index
      .codesIn(name)
      .filter(({ code }) => !isShortNumber(code))
      .map(({ client }) => client);
    const likely =
      owner.kind === 'unknown' &&
      !isGeneric(name) &&
      fitting.length === 1 &&
      coded.every((client) => client === fitting[0]) &&
      longer.every((client) => haveFolders.has(client));
    const offered = new Set([...fitting, ...named, ...owner.clients, ...coded, ...longer, ...near]);
    return {
      path,
      name: written,
      files: files.length,
      clients: [...offered].slice(0, MAX_OFFERED),
      likely,
    };
  });
}
