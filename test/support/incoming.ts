import { hash, randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { sql } from 'slonik';
import { Upload } from 'tus-js-client';
import { receiveFile } from '../../services/domain/incoming/receive-file.ts';
import { createFileBlobs } from '../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../services/domain/store/encryption/encrypted-store.ts';
import type { Chat } from './chat.ts';
import { buttonsOf } from './deliveries.ts';
import type { Stack } from './stack.ts';
import { waitFor } from './wait.ts';
import type { InboxVisitor } from './web-inbox.ts';

export const hashOf = (bytes: Uint8Array | string) => hash('sha256', bytes);

export const inDays = (days: number) =>
  new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

/** A client's files, oldest first, once there are so many and any scanner has seen them. */
export function filesOf({ api }: Stack, code: string, count: number, ms?: number): Promise<any[]> {
  return waitFor(
    async () => {
      const { files } = (await api.get(`/incoming?client=${code}&order=oldest`)).body;
      return files.length === count && files.every(({ scan }) => scan !== 'waiting') && files;
    },
    `${count} files of ${code}`,
    ms,
  );
}

interface IncomingFacts {
  name?: string;
  content?: string;
  note?: string;
  item?: string;
  /** With it, the file is held. */
  finding?: string;
}

/** Stores a client's file as the bot would, with no chore to wait for. Gives its id. */
export async function storeIncoming(
  { database, documentsDir, secrets }: Stack,
  code: string,
  telegramId: number,
  { name = 'scan.pdf', content = randomUUID(), note, item, finding }: IncomingFacts = {},
): Promise<string> {
  const documentKey = Buffer.from(secrets.documentKey, 'hex');
  const store = createDocumentStore({ blobs: createFileBlobs(documentsDir), documentKey });
  const written = await store.write(randomUUID(), Readable.from([Buffer.from(content)]));
  return database.transaction(async (tx) => {
    const file = {
      accountId: await tx.oneFirst(
        sql.unsafe`select id from accounts where telegram_id = ${telegramId}`,
      ),
      clientId: await tx.oneFirst(sql.unsafe`select id from clients where code = ${code}`),
      name,
      note: note ?? null,
      itemId: item ?? null,
    };
    const { outcome } = await receiveFile(tx, file, written);
    if (outcome !== 'stored') throw new Error(`${name} was not stored: ${outcome}`);
    if (finding) {
      await tx.query(sql.unsafe`
        update incoming_files set scan = 'found', finding = ${finding} where document_id = ${written.id}
      `);
    }
    return written.id;
  });
}

export async function contentOf({ publicUrl, apiKey }: Stack, id: string) {
  const answer = await fetch(`${publicUrl}/api/v1/incoming/${id}/content`, {
    headers: { authorization: `Bearer ${apiKey}` },
  });
  return {
    status: answer.status,
    headers: answer.headers,
    bytes: Buffer.from(await answer.arrayBuffer()),
  };
}

/**
 * The bot waits a second for an album's next file, and a loaded machine can take longer to send it.
 * While `send` runs, each second of that wait lasts an hour. A file that gets no wait still has none.
 */
export async function withinAlbumWait({ database }: Stack, send: () => Promise<void>) {
  await database.query(sql.unsafe`
    create function stretch_wait() returns trigger language plpgsql as
      'begin new.due_at = now() + (new.due_at - now()) * 3600; return new; end'
  `);
  await database.query(sql.unsafe`
    create trigger stretch_wait before insert on arrival_files
    for each row execute function stretch_wait()
  `);
  await send().finally(() => database.query(sql.unsafe`drop function stretch_wait cascade`));
  await database.query(
    sql.unsafe`update arrival_files set due_at = now() where outcome is null and tries = 0`,
  );
}

export const messageWith = (chat: Chat, text: string | RegExp) =>
  waitFor(
    async () => (await chat.messages()).findLast((each) => each.text.match(text)),
    `a message with ${text}`,
  );

export const tapOn = (chat: Chat, message: any, label: string) =>
  chat.tap(
    message.message_id,
    buttonsOf(message).find(({ text }) => text.includes(label)).callback_data,
  );

export async function ask({ api }: Stack, code: string, items: string[], more = {}) {
  const { body } = await api.post('/requests', {
    clients: [code],
    title: 'January',
    due: inDays(10),
    items,
    ...more,
  });
  return (await api.get(`/requests?round=${body.round}`)).body.requests[0];
}

/** With the stock client, to its end. Gives the upload's address, and the last answer. */
export function tusUpload(bytes: Buffer, options: object): Promise<{ url: string; answer: any }> {
  return new Promise((resolve, reject) => {
    const upload = new Upload(bytes, {
      ...options,
      onSuccess: ({ lastResponse }) => resolve({ url: upload.url, answer: lastResponse }),
      onError: reject,
    });
    upload.start();
  });
}

/** The web inbox's form, as a browser without JavaScript posts it. */
export async function postFiles(
  { publicUrl }: Stack,
  visitor: InboxVisitor,
  files: File[],
  typed = {},
  path = '/my/send',
) {
  const { action, fields } = (await visitor.open(path)).form('Send');
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, ...typed }))
    if (name !== 'files') body.append(name, value);
  for (const file of files) body.append('files', file);
  const cookie = [...visitor.cookies].map((pair) => pair.join('=')).join('; ');
  const answer = await fetch(action, {
    method: 'POST',
    body,
    redirect: 'manual',
    headers: { cookie, origin: publicUrl },
  });
  return { status: answer.status, text: await answer.text() };
}
