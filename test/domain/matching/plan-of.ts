import { VERDICT_OF } from '../../../services/domain/batches/plan.ts';
import { createAssigner } from '../../../services/domain/matching/assign-files.ts';
import { applyManifest } from '../../../services/domain/batches/manifest.ts';
import { indexClients } from '../../../services/domain/matching/client-index.ts';
import { suggest } from '../../../services/domain/suggestions/suggest.ts';

export interface Said {
  folder?: string;
  patterns?: string[];
  /** By folder name, by path and by file: a client's code, or null. */
  folderNames?: Record<string, string | null>;
  choices?: Record<string, string | null>;
  manifest?: [file: string, code: string][];
}

export const clientsOf = (names: Record<string, string>) =>
  Object.entries(names).map(([code, name]) => ({ id: code, code, name }));

/** Who gets each path and what is suggested, as in a plan but with no database. */
export async function planOf(clients, paths: string[], said: Said = {}) {
  const byCode = new Map<string | null, any>(clients.map((client) => [client.code, client]));
  const resolved = (given = {}) =>
    Object.entries<string | null>(given).map(
      ([key, code]) => [key, byCode.get(code) ?? null] as const,
    );
  const rows = (said.manifest ?? []).map(([file, code], row) => ({ row, file, code }));
  const statements = {
    clients,
    index: indexClients(clients),
    paths,
    folder: said.folder ?? '',
    patterns: said.patterns ?? [],
    confirmed: resolved(said.folderNames).map(([name, client]) => ({ name, client })),
    choices: new Map(resolved(said.choices)),
    listings: applyManifest(rows, paths).listings,
  };
  const assigner = createAssigner(statements);
  const files = paths.map((path, number): any => {
    const found = assigner.assign(path);
    return 'client' in found
      ? { number, path, verdict: 'send', client: found.client.code }
      : { number, path, verdict: VERDICT_OF[found.reason], reason: found.reason };
  });
  return { files, ...(await suggest(assigner, statements, files)) };
}

/** What staff have said once they accept every likely suggestion of a plan. */
export function accepting({ folders, patterns }, said: Said = {}): Said {
  const likely = folders.filter(({ likely }) => likely);
  return {
    ...said,
    patterns: [...(said.patterns ?? []), ...patterns.filter((p) => p.likely).map((p) => p.pattern)],
    folderNames: {
      ...said.folderNames,
      ...Object.fromEntries(likely.map(({ name, clients }) => [name, clients[0].code])),
    },
  };
}
