// A name is confirmed once, and later meets other clients and other folders.
import type { ClientIndex } from '../matching/client-index.ts';
import { folderKey, type ConfirmedName } from '../matching/folders.ts';
import { indexCandidates } from '../suggestions/candidates.ts';
import type { RememberedName } from './saved-rules.ts';

/**
 * The saved names that bear on these paths. One that has come to fit a further client names that
 * client too, so that its files wait until it is confirmed again.
 */
export function standingNames(
  saved: readonly RememberedName[],
  index: ClientIndex,
  paths: readonly string[],
  chosenFolder: string,
): ConfirmedName[] {
  const folders = new Set(paths.flatMap((path) => path.split('/').slice(0, -1)));
  const byId = new Map(index.clients.map((client) => [client.id, client]));
  const byKey = Map.groupBy(saved, ({ name }) => folderKey(name));
  let candidatesOf: ReturnType<typeof indexCandidates> | undefined;
  return [...new Set([...folders, chosenFolder].map(folderKey))].flatMap((key) => {
    const said = (byKey.get(key) ?? []).filter(({ clientId }) => !clientId || byId.has(clientId));
    if (said.length === 0) return [];
    const { name } = said[0]!;
    const owners = said.map(({ clientId }) => (clientId ? byId.get(clientId)! : null));
    const weighed = new Set(said.flatMap(({ clientId, candidates }) => [clientId, ...candidates]));
    candidatesOf ??= indexCandidates(index);
    const newcomers = candidatesOf(name).filter(({ id }) => !weighed.has(id));
    // Beside "nobody's", a newcomer would be the only client, and get the files.
    if (newcomers.length > 0 && !owners.some(Boolean)) return [];
    return [...owners, ...newcomers].map((client) => ({ name, client }));
  });
}
