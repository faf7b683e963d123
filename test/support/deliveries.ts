import { randomBytes, randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import { issueLink, settleMessage } from '../../services/domain/links/issuing/issue-link.ts';
import { linksPolicy, type LinkTerms } from '../../services/domain/links/policy.ts';
import { parseSubject } from '../../services/domain/links/subject.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import type { Chat } from './chat.ts';
import type { Stack } from './stack.ts';
import { waitFor } from './wait.ts';

export const shippedTerms = () => linksPolicy.parse(loadPolicies({ links: linksPolicy }).links);

/** More than every buffer between the issuer and a client that does not read. */
export const LARGE = 12_000_000;

/** A stored document, and what the office's API says of it. */
export async function addDocument(
  stack: Stack,
  clientCode: string,
  size = 40_000,
  name = 'act.pdf',
  query = {},
) {
  const bytes = randomBytes(size);
  const { status, body } = await stack.api.upload(clientCode, name, bytes, query);
  if (status !== 201) throw new Error(`The upload got ${status}: ${JSON.stringify(body)}`);
  const id: string = body.id;

  const links = async (): Promise<any[]> =>
    (await stack.api.get(`/documents/${id}/links`)).body.links;
  async function events(type?: string) {
    const all: any[] = [];
    for (let after = ''; ;) {
      const { body } = await stack.api.get(`/journal?document=${id}${after}`);
      all.push(...body.events);
      if (body.next === null) return all.filter((event) => !type || event.type === type);
      after = `&after=${body.next}`;
    }
  }

  return {
    id,
    name,
    bytes,
    createdAt: body.createdAt as string,
    links,
    events,
    /** The newest link's state and returns, as in `free 1`. */
    standing: async () => links().then((all) => `${all.at(-1).state} ${all.at(-1).returns}`),
    async reaches(standing: string) {
      await waitFor(async () => (await this.standing()) === standing, `a link that is ${standing}`);
    },
    /** Waits for at least so many events of a type, and returns all of that type. */
    journalled(type: string, count = 1) {
      return waitFor(async () => {
        const found = await this.events(type);
        return found.length >= count && found;
      }, `${count} ${type} in the journal`);
    },
    async path() {
      const files = await readdir(stack.documentsDir, { recursive: true });
      return join(
        stack.documentsDir,
        files.find((file) => file.includes(id))!,
      );
    },
  };
}
export type TestDocument = Awaited<ReturnType<typeof addDocument>>;

/** A new bound client. Its links are issued as by the bot, but each under terms of its own. */
export async function addRecipient(stack: Stack, user?: { language_code?: string }) {
  const client = await stack.boundClient(user);
  const shipped = shippedTerms();
  const accountId: number = await stack.database.oneFirst(
    sql.unsafe`select id from accounts where telegram_id = ${client.telegramId}`,
  );

  /** `key` is a document's id, or `all:` and a sending's. */
  async function issue(key: string, terms: Partial<LinkTerms> = {}, mayCut?: number) {
    const issuance = await issueLink(stack.database, {
      accountId,
      ...parseSubject(key)!,
      locale: { language: 'en', timeZone: stack.office.timeZone },
      requestKey: randomUUID(),
      terms: { ...shipped, reissueCount: 1e6, ...terms },
      mayCut,
    });
    if (issuance.kind !== 'issued') throw new Error(`No link: ${issuance.kind}`);
    await settleMessage(stack.database, issuance.link.id, 0);
    return { url: `${stack.publicUrl}/d/${issuance.token}`, linkId: issuance.link.id };
  }

  return {
    ...client,
    accountId,
    issue,
    /** A new document with a fresh link. */
    async linked({
      size,
      name,
      ...terms
    }: { size?: number; name?: string } & Partial<LinkTerms> = {}) {
      const document = await addDocument(stack, client.code, size, name);
      return { document, ...(await issue(document.id, terms)) };
    },
  };
}

export function metric(text: string, series: string) {
  const line = text.split('\n').find((each) => each.startsWith(`${series} `));
  if (!line) throw new Error(`No series ${series}`);
  return Number(line.slice(series.length));
}

export const buttonsOf = (message: any): any[] =>
  message.reply_markup?.inline_keyboard.flat() ?? [];

/** Taps a button that must bring a link. */
export async function tapForLink(chat: Chat, data: string) {
  const { messages } = await chat.tap(1, data);
  const message = messages.findLast((each: any) => buttonsOf(each).some(({ url }) => url));
  if (!message) throw new Error(`No link in ${JSON.stringify(messages)}`);
  return { message, url: buttonsOf(message).find(({ url }) => url).url as string };
}

export const sendingOf = (stack: Stack, documentId: string): Promise<string> =>
  stack.database.oneFirst(sql.unsafe`select sending_id from documents where id = ${documentId}`);
