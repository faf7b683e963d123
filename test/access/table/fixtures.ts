import { hash } from 'node:crypto';
import { sql } from 'slonik';
import { releaseBatches } from '../../../services/domain/batches/release-batches.ts';
import { call, type Answer } from '../../support/api.ts';
import { tapForLink } from '../../support/deliveries.ts';
import { createMailbox } from '../../support/mail.ts';
import type { Stack } from '../../support/stack.ts';
import { download } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

/** `planned` has no upload yet, and `uploaded` has all of them. */
export type BatchStage = 'planned' | 'uploaded' | 'waiting' | 'released';

/** The content of every file in a batch. */
export const CONTENT = 'an act';
export const offered = (path: string) => ({
  path,
  size: CONTENT.length,
  sha256: hash('sha256', CONTENT),
});

export const NEXT_WEEK = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);

export async function bodyOf(asked: Promise<Answer>) {
  const { status, body } = await asked;
  if (status >= 300) throw new Error(`A fixture got ${status}: ${JSON.stringify(body)}`);
  return body;
}

/** Makes things with the stack's own admin key. */
export function createFixtures({ api, apiKey, chat, database, publicUrl, simulatorUrl }: Stack) {
  let made = 0;
  const unique = (prefix: string) => `${prefix}${++made}`;
  const post = (path: string, json?: unknown) => bodyOf(api.post(path, json));
  const newTelegramId = () => 7_000_000_000 + ++made;
  /** No such event happens here, so nothing is posted. */
  const subscriber = { url: `${simulatorUrl}/unused`, types: ['restored'] };
  let otherMaker = '';
  const names = new Map<number, string>();
  const sayAs = (telegramId: number, text: string) =>
    chat(telegramId).send(text, { from: { first_name: names.get(telegramId) } } as object);

  async function batch(name: string, paths: string[], stage: BatchStage): Promise<string> {
    const {
      batch: { id },
      files,
    } = await post('/batches', { name, files: paths.map(offered) });
    if (stage === 'planned') return id;
    for (const { number } of files.filter(({ verdict }) => verdict === 'send')) {
      const init = {
        method: 'POST',
        headers: { authorization: `Bearer ${apiKey}` },
        body: CONTENT,
      };
      await bodyOf(call(`${publicUrl}/api/v1/batches/${id}/files/${number}`, init));
    }
    if (stage === 'uploaded') return id;
    await post(`/batches/${id}/send`);
    if (stage === 'waiting') return id;
    // The office would do the same, up to a second later.
    await database.query(sql.unsafe`update batches set release_at = now() where id = ${id}`);
    await releaseBatches(database, new AbortController().signal);
    return id;
  }

  return {
    unique,
    post,
    newTelegramId,
    batch,
    document: async (client: string, name = unique('act-')): Promise<string> =>
      (await bodyOf(api.upload(client, `${name}.pdf`, CONTENT))).id,
    /** A confirmed folder name. Only one `byLimited` can be forgotten by a limited caller. */
    async rule(client: string, byLimited = true, name = unique('Folder ')): Promise<string> {
      await post('/matching-rules', { folderNames: [{ name, client }] });
      return database.oneFirst(sql.unsafe`
        update folder_names set by_limited = ${byLimited} where name = ${name} returning id
      `);
    },
    invitation: (client: string, invitee = {}) => post(`/clients/${client}/invitations`, invitee),
    pass: async (client: string, holder = {}) =>
      (await post(`/clients/${client}/passes`, holder)).id as string,
    async account(client: string, name = 'Bookkeeper', telegramId = newTelegramId()) {
      const { code } = await post(`/clients/${client}/invitations`);
      names.set(telegramId, name);
      await sayAs(telegramId, `/start ${code}`);
      return telegramId;
    },
    async collect(telegramId: number, document: string) {
      await download((await tapForLink(chat(telegramId), `doc:${document}`)).url);
      // The tap came under the simulator's default name.
      await sayAs(telegramId, '/help');
    },
    /** A member who has yet to accept their invitation. */
    async member(terms = {}) {
      const { id, code, staff } = await post('/staff/invitations', {
        name: unique('Clerk '),
        ...terms,
      });
      return { id: staff.id as string, invitation: id as string, code: code as string };
    },
    /** The link in the mail of a member who is invited by e-mail. */
    async mailedMember(): Promise<string> {
      // No mail goes during the pause that an earlier fixture may have left.
      await database.query(sql.unsafe`delete from pause`);
      const email = `${unique('clerk')}@example.com`;
      const { id } = await post('/staff/invitations', { name: unique('Clerk '), email });
      const isJournalled = sql.unsafe`select from events where type = 'invitation-mailed' and details ->> 'invitationId' = ${id}`;
      await waitFor(() => database.exists(isJournalled), 'the invitation to be mailed');
      return (await createMailbox(simulatorUrl, email).next()).url;
    },
    passkey: (staffId: string): Promise<string> =>
      database.oneFirst(sql.unsafe`
        insert into passkeys (staff_id, credential_id, public_key, counter, name)
        values (${staffId}, ${unique('credential')}, '', 0, 'Laptop') returning id
      `),
    subscriber,
    /** The maker's, or else the stack's own key's. One that it has already will do, since it may have few. */
    async subscription(maker?: string): Promise<string> {
      const known = await database.maybeOneFirst(sql.unsafe`
        select id from subscriptions where created_by = ${maker ?? otherMaker} limit 1
      `);
      if (known) return known;
      const { id, createdBy } = await post('/subscriptions', subscriber);
      otherMaker = createdBy;
      await database.query(sql.unsafe`
        update subscriptions set created_by = ${maker ?? createdBy} where id = ${id}
      `);
      return id;
    },
    key: (terms = {}) => post('/keys', { name: unique('Script '), ...terms }),
    /** As a restore leaves it, with a recall to redo for each of these documents. */
    async pause(...recalled: { client: string; document: string }[]) {
      const undone = recalled.map(({ client, document }) => ({
        type: 'recalled',
        id: document,
        client,
      }));
      await database.query(sql.unsafe`
        insert into pause (backup_at, undone) values (now(), ${sql.jsonb(undone)})
        on conflict do nothing
      `);
    },
    /** In place of the keeper, which would take seconds. */
    finishBackups: () =>
      database.query(sql.unsafe`
        update backup_runs set state = 'succeeded', started_at = now(), ended_at = now()
        where state = 'waiting'
      `),
    held: (id: string, table = 'staff') =>
      database.oneFirst(
        sql.unsafe`update ${sql.identifier([table])} set is_held = true where id = ${id} returning id`,
      ),
    unpause: () => database.query(sql.unsafe`delete from pause`),
  };
}

export type Fixtures = ReturnType<typeof createFixtures>;
