import type { BatchFile } from '../../domain/batches/batch-contents.ts';
import type { BatchRecord, TakenFile } from '../../domain/batches/batch-records.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { CommandContext } from '../context.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { batchWords, takenWords } from './batch-words.ts';
import { byReason, indent } from './held-words.ts';

const TITLES: Record<Exclude<BatchFile['state'], 'held'>, string> = {
  sent: 'Sent',
  waiting: 'To go',
  missing: 'Not uploaded',
  recalled: 'Recalled',
};

async function readContents(api: OfficeApi, id: string): Promise<BatchFile[]> {
  try {
    return (await Array.fromAsync(api.pages<BatchFile>(['batches', id, 'files'], 'files'))).flat();
  } catch (error) {
    // An office older than this command keeps no such list.
    if (error instanceof CommandError && error.kind === 'unknown-route') return [];
    throw error;
  }
}

function contentsWords(contents: BatchFile[], listAll: boolean): string[] {
  const byState = Map.groupBy(contents, ({ state }) => state as string);
  const lines = Object.entries(TITLES).flatMap(([state, title]) => {
    const files = byState.get(state) ?? [];
    const byClient = Map.groupBy(files, ({ client, clientName }) => `${client} ${clientName}`);
    const rows = [...byClient].flatMap(([client, own]) => [
      client,
      ...own.map(({ name }) => indent(name)),
    ]);
    return files.length > 0 ? [`${title}: ${files.length}`, ...rows.map(indent)] : [];
  });
  const held = (byState.get('held') ?? []).map(({ name, reason, client, clientName }) => ({
    path: name,
    reason: reason ?? undefined,
    client: client ?? undefined,
    clientName: clientName ?? undefined,
  }));
  if (held.length === 0) return lines;
  return [...lines, `Held: ${held.length}`, ...byReason(held, listAll).map(indent)];
}

export async function showBatch(
  { connect, output }: CommandContext,
  id: string,
  { all = false }: { all?: boolean },
): Promise<void> {
  const api = await connect();
  const batch = await api.get<BatchRecord>(['batches', id]);
  const contents = await readContents(api, id);
  const { taken } = await api.get<{ taken: Wire<TakenFile>[] }>(['batches', id, 'taken']);
  for (const line of contentsWords(contents, all)) output.say(line);
  output.result({ ...batch, contents, taken }, ...batchWords(batch), ...takenWords(taken));
}
