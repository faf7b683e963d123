import { z } from 'zod';
import { clientCode } from '../directory/clients.ts';
import { foldCode } from '../directory/code-column.ts';
import { sendingWords, type SendingWords } from '../sendings/sending-words.ts';
import { MAX_BATCH_FILES, type PlannedFile } from './plan.ts';

export const batchWords = sendingWords.extend({
  sendings: z
    .array(sendingWords.extend({ client: clientCode }))
    .max(MAX_BATCH_FILES)
    .default([])
    .describe(
      "A client's own title or note, in place of the manifest's and the batch's. Null is none.",
    ),
});
export type BatchWords = z.output<typeof batchWords>;

export const plannedSending = z.object({
  client: z.string().describe("The client's code."),
  title: z.string().nullable(),
  note: z.string().nullable(),
});
export type PlannedSending = z.output<typeof plannedSending>;

/** The title and the note are each the most particular one given: the request's, the manifest's, the batch's. */
export function planSendings(
  files: readonly PlannedFile[],
  request: Partial<BatchWords>,
  listed: ReadonlyMap<string, SendingWords & { code: string }> = new Map(),
): { sendings: PlannedSending[]; unusedWords: string[] } {
  const stated = new Map(
    request.sendings?.map(({ client: code, ...words }) => [foldCode(code), { code, ...words }]),
  );
  const going = new Set(
    files.flatMap(({ verdict, client }) => (verdict === 'send' ? client! : [])),
  );
  const sendings = [...going].map((client) => {
    const sources = [stated.get(foldCode(client)), listed.get(foldCode(client)), request];
    const first = (field: keyof SendingWords): string | null =>
      sources.map((words) => words?.[field]).find((text) => text !== undefined) ?? null;
    return { client, title: first('title'), note: first('note') };
  });
  const served = new Set(files.flatMap(({ client }) => (client ? foldCode(client) : [])));
  return {
    sendings: sendings.filter(({ title, note }) => title ?? note),
    unusedWords: [...new Map([...listed, ...stated])]
      .filter(([folded]) => !served.has(folded))
      .map(([, { code }]) => code),
  };
}
