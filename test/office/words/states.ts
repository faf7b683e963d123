import { randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import { recordEvents, type NewEvent } from '../../../services/domain/journal/events.ts';
import { issueLink, settleMessage } from '../../../services/domain/links/issuing/issue-link.ts';
import type { Database } from '../../../services/platform/postgres/database.ts';
import { seedClients, seedDocuments } from '../../bot/seed.ts';
import { shippedTerms } from '../../support/deliveries.ts';

let telegramId = 10_000;

/** A client with one account and one document, and the steps that can befall them. */
export async function openScene(db: Database, prefix: string) {
  const [{ clientId, accountId }] = await seedClients(db, prefix, 1, (telegramId += 10));
  await seedDocuments(db, [clientId], 1, { oweNotices: false });
  const id = await db.oneFirst(sql.unsafe`select id from documents where client_id = ${clientId}`);
  let linkId: number;
  const run = (query) => db.query(query);
  const note = (...types: NewEvent['type'][]) =>
    recordEvents(
      db,
      types.map((type) => ({ type, clientId, accountId, documentId: id, linkId })),
    );
  const tap = (): Promise<any> =>
    issueLink(db, { accountId, documentId: id, requestKey: randomUUID(), terms: shippedTerms() });
  async function link(messageId: number | null) {
    linkId = (await tap()).link.id;
    await settleMessage(db, linkId, messageId);
  }
  async function bindAnother() {
    const [other] = await seedClients(db, `${prefix}-other`, 1, (telegramId += 10));
    await run(
      sql.unsafe`update bindings set client_id = ${clientId} where account_id = ${other.accountId}`,
    );
    return other.accountId;
  }
  const withdraw = () => run(sql.unsafe`update documents set recalled_at = now() where id = ${id}`);
  const steps = {
    notice: () => note('notified'),
    refusedNotice: () => note('notice-refused'),
    link: () => link(1),
    lostLink: () => link(null),
    async pausedTap() {
      await run(sql.unsafe`insert into pause (backup_at) values (now())`);
      await tap();
      await run(sql.unsafe`delete from pause`);
    },
    break: () => note('claimed', 'interrupted'),
    exhaust: () => run(sql.unsafe`update links set state = 'exhausted' where id = ${linkId}`),
    spend: () => note('claimed', 'spent'),
    send: () => note('claimed', 'spent', 'sent'),
    confirm: () => note('confirmed'),
    paper: () => note('paper-marked'),
    unpaper: () => note('paper-unmarked'),
    block: () => run(sql.unsafe`update accounts set blocked_at = now() where id = ${accountId}`),
    unbind: () => run(sql.unsafe`delete from bindings where account_id = ${accountId}`),
    refusedInvitation: () =>
      run(sql.unsafe`
        with addressee as (
          insert into accounts (channel, email, blocked_at)
          values ('email', ${`${prefix}@example.invalid`}, now()) returning id
        )
        insert into invitations (code_hash, client_id, created_by, expires_at, mailed_to)
        select sha256(${prefix}::bytea), ${clientId}, 'host', now() + interval '1 day', id from addressee
      `),
    bindAnother,
    chooseAnother: async () =>
      run(
        sql.unsafe`update documents set chosen_ids = array[${await bindAnother()}::bigint] where id = ${id}`,
      ),
    async runOut() {
      await note('reminded', 'reminded');
      await run(sql.unsafe`select refresh_board(1000)`);
      await run(sql.unsafe`update board set ran_out_at = now() where document_id = ${id}`);
    },
    addAnother: () => seedDocuments(db, [clientId], 1, { oweNotices: false }),
    recall: () => withdraw().then(() => note('recalled')),
    untold: () => note('recall-untold'),
    told: () => note('recall-told'),
    expire: withdraw,
    async supersede() {
      await steps.addAnother();
      await steps.recall();
      await run(sql.unsafe`
        update documents set superseded_by = (select id from documents where client_id = ${clientId} and id <> ${id})
        where id = ${id}
      `);
    },
  };
  return { id: id as string, code: `${prefix}-1`, clientId, accountId, steps };
}

/** The steps, and then the stage, how far the file got, the notes and the reasons for a call. */
export const STATES: [
  steps: string,
  stage: string,
  handover: string,
  notes?: string,
  call?: string,
][] = [
  ['', 'waiting', 'none'],
  ['refusedNotice', 'waiting', 'none', 'notice-refused'],
  ['refusedNotice notice', 'notified', 'none'],
  ['unbind', 'no-account', 'none', '', 'no-account'],
  [
    'unbind refusedInvitation',
    'no-account',
    'none',
    'invitation-refused',
    'no-account invitation-refused',
  ],
  ['refusedInvitation notice', 'notified', 'none'],
  ['block', 'blocked', 'none', '', 'blocked'],
  ['notice block', 'notified', 'none', 'blocked', 'blocked'],
  ['notice unbind', 'notified', 'none', 'no-account', 'no-account'],
  ['notice pausedTap', 'notified', 'none', 'paused'],
  ['runOut addAnother', 'notified', 'none', '', 'ran-out'],
  ['runOut bindAnother', 'notified', 'none'],
  ['pausedTap link', 'issued', 'none'],
  [`notice ${'lostLink '.repeat(7)}block`, 'issued', 'none', 'link-undelivered blocked', 'blocked'],
  ['lostLink link', 'issued', 'none'],
  ['link break', 'issued', 'begun', 'download-broke'],
  ['link break exhaust', 'issued', 'begun', 'download-broke exhausted', 'exhausted'],
  ['link break spend', 'spent', 'uncertain', 'uncertain'],
  ['link break block paper', 'paper', 'begun'],
  ['notice paper unpaper', 'notified', 'none'],
  ['paper link send', 'sent', 'sent'],
  ['link break send block', 'sent', 'sent'],
  ['link send expire', 'sent', 'sent'],
  ['link send chooseAnother', 'waiting', 'sent', 'sent-to-other'],
  ['link spend confirm', 'confirmed', 'confirmed'],
  ['notice recall', 'recalled', 'none'],
  ['link break recall', 'recalled', 'begun'],
  ['link spend recall', 'recalled', 'uncertain', 'uncertain'],
  ['link send confirm recall', 'recalled', 'confirmed', 'sent-before'],
  ['link send recall untold', 'recalled', 'sent', 'recall-untold sent-before'],
  ['link send recall untold told', 'recalled', 'sent', 'sent-before'],
  ['link send supersede', 'superseded', 'sent', 'sent-before'],
  ['notice expire', 'deleted', 'none'],
];

type Phrases = Record<string, { en: string; ru: string }>;

export const NOTES: Phrases = {
  'invitation-refused': { en: 'invitation’s address', ru: 'Адрес в приглашении' },
  'notice-refused': { en: 'notice could not be sent', ru: 'Уведомление отправить не удалось' },
  paused: { en: 'during the pause', ru: 'во время паузы' },
  'link-undelivered': { en: 'did not accept the message', ru: 'не принял сообщение' },
  'download-broke': { en: 'broke off', ru: 'обрывалось' },
  'recall-untold': { en: 'could not be told', ru: 'не удалось сообщить' },
  exhausted: { en: 'out of retries', ru: 'Попытки по ссылке исчерпаны' },
  uncertain: { en: 'may or may not have', ru: 'Есть ли файл у клиента' },
  'sent-before': { en: 'already been handed over', ru: 'уже был передан' },
  'sent-to-other': { en: 'no longer for', ru: 'исключили из получателей' },
  blocked: { en: 'has since blocked', ru: 'Позже клиент заблокировал' },
  'no-account': { en: 'bound any more', ru: 'получателей не осталось' },
};

export const HANDOVERS: Phrases = {
  none: { en: 'has not left the server', ru: 'Файл не передавался' },
  begun: { en: 'has not sent the whole file', ru: 'целиком сервер его никому не передал' },
  uncertain: { en: 'cannot tell whether', ru: 'нельзя установить' },
  sent: { en: 'knows that it handed', ru: 'знает, что передал' },
  confirmed: { en: 'Receipt was confirmed', ru: 'сам подтвердил получение' },
};

export const CALLS: Phrases = {
  'no-account': { en: 'needs an invitation', ru: 'нужно приглашение' },
  'invitation-refused': { en: 'invitation’s address', ru: 'Адрес в приглашении' },
  blocked: { en: 'blocked the bot', ru: 'Бот заблокирован' },
  exhausted: { en: 'out of retries', ru: 'исчерпаны' },
  'ran-out': { en: 'no reminders are left', ru: 'напоминаний больше не будет' },
};

/** The rows of a client's file, with no file behind them. Gives its id. */
export const seedIncoming = (
  db: Database,
  { clientId, accountId, itemId = null },
): Promise<string> =>
  db.oneFirst(sql.unsafe`
    with stored as (
      insert into documents (id, kind, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key, chosen_ids)
      values (gen_random_uuid(), 'incoming', ${clientId}, 'Statement.pdf', '', '', 1, sha256('a'), 'b', '{}')
      returning id
    )
    insert into incoming_files (document_id, client_id, account_id, item_id)
    select id, ${clientId}, ${accountId}, ${itemId} from stored returning document_id
  `);
