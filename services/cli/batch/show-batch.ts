import type { BatchFile } from '../../domain/batches/batch-contents.ts';
import type { BatchRecord, TakenFile } from '../../domain/batches/batch-records.ts';
import type { CommandContext } from '../context.ts';
import type { Wire } from '../office-api.ts';
import { batchWords, takenWords } from './batch-words.ts';
import { byReason, indent } from './held-words.ts';

const TITLES: Record<Exclude<BatchFile['state'], 'held'>, string> = {
  sent: 'Sent',
  waiting: 'To go',
  missing: 'Not uploaded',
  recalled: 'Recalled',
};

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
  const pages = api.pages<BatchFile>(['batches', id, 'files'], 'files');
  const contents = (await Array.fromAsync(pages)).flat();
  const { taken } = await api.get<{ taken: Wire<TakenFile>[] }>(['batches', id, 'taken']);
  for (const line of contentsWords(contents, all)) output.say(line);
  output.result({ ...batch, contents, taken }, ...batchWords(batch), ...takenWords(taken));
}
