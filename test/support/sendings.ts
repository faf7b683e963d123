import { addDocument, type TestDocument } from './deliveries.ts';
import type { Stack } from './stack.ts';
import { sha256 } from './visitor.ts';

/** A sending of new documents with these sizes, named `act-1.pdf` and so on unless `names` says. */
export async function addSending(
  stack: Stack,
  clientCode: string,
  sizes: number[],
  { title, names = [] }: { title?: string; names?: string[] } = {},
) {
  const id: string = (await stack.api.post(`/clients/${clientCode}/sendings`, { title })).body.id;
  const documents: TestDocument[] = [];
  for (const [index, size] of sizes.entries()) {
    const name = names[index] ?? `act-${index + 1}.pdf`;
    documents.push(await addDocument(stack, clientCode, size, name, { sending: id }));
  }
  await stack.api.post(`/sendings/${id}/close`);
  return { id, documents, key: `all:${id}` };
}

/** What `contentsOf` must give for an archive of these documents. */
export const listing = (documents: TestDocument[]) =>
  documents.map(({ name, bytes }) => ({ name, sha256: sha256(bytes) }));
