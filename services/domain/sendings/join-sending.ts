// What an upload does to the sending that its sender names.
import { sql } from 'slonik';
import { z } from 'zod';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { reachesDocument, reachesSending } from '../access/reach.ts';
import { DocumentRefusedError } from '../documents/document-refusal.ts';
import type { UploadBody } from '../documents/upload-limits.ts';
import { OPEN_UNTIL } from './open-sendings.ts';

const KEEP_OPEN_EVERY_MS = 60_000;

const namedRow = z.object({ id: z.string(), isOpen: z.boolean(), hasWords: z.boolean() });
export type NamedSending = z.output<typeof namedRow>;

export interface SendingKey {
  id: string;
  clientId: string;
}

/** Notes that its sender is alive. A closed one stays closed. Throws `DocumentRefusedError`. */
export async function keepOpen(
  db: Queries,
  sender: Principal,
  { id, clientId }: SendingKey,
): Promise<NamedSending> {
  const named = await db.maybeOne(sql.type(namedRow)`
    update sendings set open_until = case when open_until is not null then ${OPEN_UNTIL} end
    where id = ${id} and client_id = ${clientId} and due_on is null
      and ${reachesSending(sender, 'sendings')}
    returning id, open_until is not null as is_open, num_nonnulls(title, note) > 0 as has_words
  `);
  if (!named) throw new DocumentRefusedError('unknown-sending');
  return named;
}

/** Keeps the sending open from now on, for as long as the body's bytes keep coming. */
export async function keepingOpen(
  db: Queries,
  sender: Principal,
  key: SendingKey,
  body: UploadBody,
): Promise<UploadBody> {
  await keepOpen(db, sender, key);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    let keptAt = Date.now();
    for await (const chunk of body.chunks) {
      if (Date.now() - keptAt >= KEEP_OPEN_EVERY_MS) {
        keptAt = Date.now();
        // A long upload may outlast a restart of Postgres. Its commit checks the sending again.
        await keepOpen(db, sender, key).catch(() => {});
      }
      yield chunk;
    }
  }
  return { ...body, chunks: chunks() };
}

/**
 * For a repeat of a document that still waits for its notice. A sender who was cut off and starts
 * again thus ends with one sending and one notice. Call it under the client's lock.
 */
export async function takeOver(
  tx: Queries,
  sender: Principal,
  documentId: string,
  { id, isOpen }: NamedSending,
): Promise<void> {
  if (!isOpen) return;
  // Both parts read `unannounced` as it was. A correction in an older sending stays there. So does
  // a document that has had a link: a bundle's "New link" and "I received it" name its sending.
  await tx.query(statement`
    with moved as (
      update documents d set sending_id = ${id}
      from unannounced u
      where d.id = ${documentId} and u.document_id = d.id and u.sending_id = d.sending_id
        and not exists (select from link_documents where document_id = d.id)
        and ${reachesDocument(sender, 'd')}
    )
    update unannounced set sending_id = ${id} where document_id = ${documentId}
  `);
}
