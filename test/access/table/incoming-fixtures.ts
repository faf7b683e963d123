import { sql } from 'slonik';
import { noteArrival } from '../../../services/domain/incoming/arrivals.ts';
import { call } from '../../support/api.ts';
import { storeIncoming } from '../../support/incoming.ts';
import type { Stack } from '../../support/stack.ts';
import { bodyOf, CONTENT, NEXT_WEEK, type Fixtures } from './fixtures.ts';

/** Telegram hands a bot no file of this size, so nothing is ever stored for it. */
export const OVERSIZED = { file_id: 'a-file', file_name: 'scan.pdf', file_size: 3e9 };

const TUS = { 'tus-resumable': '1.0.0' };
const encode = (metadata: Record<string, string>) =>
  Object.entries(metadata)
    .map(([name, value]) => `${name} ${btoa(value)}`.trim())
    .join();

/** The headers of each step of an upload of `CONTENT`. */
export const TUS_HEADERS = {
  plain: TUS,
  begin: (metadata: Record<string, string>) => ({
    ...TUS,
    'upload-length': String(CONTENT.length),
    'upload-metadata': encode(metadata),
  }),
  append: { ...TUS, 'upload-offset': '0', 'content-type': 'application/offset+octet-stream' },
};

/** Clients' files, requests and uploads. */
export function createIncomingFixtures(stack: Stack, { post, unique }: Fixtures) {
  const { api, database } = stack;
  const accountIdOf = (telegramId: number): Promise<number> =>
    database.oneFirst(sql.unsafe`select id from accounts where telegram_id = ${telegramId}`);

  async function request(client: string, title = unique('January ')) {
    const { round } = await post('/requests', {
      clients: [client],
      title,
      due: NEXT_WEEK,
      items: [`Bills for ${title}`],
    });
    const [{ id, items }] = (await api.get(`/requests?round=${round}`)).body.requests;
    return { round: round as string, request: id as string, item: items[0].id as string };
  }

  /** A file in the bot that waits for its sender to say where it goes. */
  async function arrival(telegramId: number): Promise<number> {
    const messageId = 1_000_000 + Number(unique(''));
    const { file_id: fileId, file_name: name, file_size: sizeBytes } = OVERSIZED;
    const staffMessage = JSON.stringify({
      message_id: messageId,
      document: { ...OVERSIZED, file_size: 6 },
    });
    const file = { messageId, album: null, fileId, name, sizeBytes, caption: null, staffMessage };
    const { id } = await noteArrival(
      database,
      { ...file, accountId: await accountIdOf(telegramId) },
      null,
    );
    await database.query(sql.unsafe`update arrivals set is_asked = true where id = ${id}`);
    return id;
  }

  return {
    request,
    arrival,
    file: (client: string, telegramId: number, facts: Parameters<typeof storeIncoming>[3] = {}) =>
      storeIncoming(stack, client, telegramId, { name: `${unique('scan-')}.pdf`, ...facts }),
    async answeredItem(client: string) {
      const { item } = await request(client);
      await database.query(
        sql.unsafe`update request_items set nothing_at = now() where id = ${item}`,
      );
      return item;
    },
    /** The number of a receipt that has told of this file. */
    async receipt(telegramId: number, file: string) {
      const id = await arrival(telegramId);
      return database.oneFirst(sql.unsafe`
        update arrival_files
        set outcome = 'stored', document_id = ${file}, receipt_id = message_id, is_told = true
        where arrival_id = ${id} returning receipt_id
      `);
    },
    template: async (name = unique('Monthly-')): Promise<{ id: string; name: string }> =>
      post('/request-templates', { name, items: ['Receipts'] }),
    /** An upload of `CONTENT` that has no byte yet, unless it is whole. `owner` is an actor. */
    async upload(client: string, owner?: string, { isHeldWhole = false } = {}) {
      const headers = {
        authorization: `Bearer ${stack.apiKey}`,
        ...TUS_HEADERS.begin({
          client,
          filename: `${unique('act-')}.pdf`,
          ...(isHeldWhole && { hold: '' }),
        }),
        ...(isHeldWhole && { 'content-type': TUS_HEADERS.append['content-type'] }),
      };
      const made = call(`${stack.publicUrl}/api/v1/uploads`, {
        method: 'POST',
        headers,
        body: isHeldWhole ? CONTENT : undefined,
      });
      await bodyOf(made);
      const id = (await made).headers.get('location')!.split('/').at(-1)!;
      await database.query(
        sql.unsafe`update uploads set owner = coalesce(${owner ?? null}, owner) where id = ${id}`,
      );
      return id;
    },
  };
}
