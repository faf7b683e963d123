import { sql } from 'slonik';
import type { Test } from 'tap';
import type { Database } from '../../../services/platform/postgres/database.ts';
import { seedClients, seedDocuments } from '../../bot/seed.ts';

/** `chaseAndSend` gives the messages to staff, by Telegram id. */
export async function whomToTell(
  t: Test,
  owner: Database,
  chaseAndSend: () => Promise<[number, string][]>,
) {
  const stuck = await seedClients(owner, 'stuck', 5, 500);
  const [own, nobodys, blocked, unconnected] = stuck.map(({ clientId }) => clientId);
  // By Telegram id. The bookkeeper, 900, has the whole office.
  for (const [telegramId, limitedTo, responsibleFor] of [
    [901, [], own],
    [902, [own, nobodys, blocked], null],
    [903, [], blocked],
    [904, [stuck[4].clientId], null],
    [null, [], unconnected],
  ] as const) {
    await owner.query(sql.unsafe`
      with
        account as (
          insert into accounts (telegram_id) select ${telegramId}::bigint where ${telegramId !== null}
          returning id
        ),
        member as (
          insert into staff (name, role, account_id, client_ids)
          values ('Member', 'sender', (select id from account), ${sql.array(limitedTo, 'uuid')})
          returning id
        )
      update clients set responsible_id = (select id from member) where id = ${responsibleFor}
    `);
  }
  const contacts = [
    { name: 'Post room', phone: null, email: 'post@example.com' },
    { name: 'Only a name', phone: null, email: null },
    { name: 'Anna', phone: '+1 202 555 0143 ext. 2', email: null },
  ];
  const ids = [own, nobodys, blocked, unconnected];
  await seedDocuments(owner, ids, 4, { oweNotices: false });
  await chaseAndSend();
  for (const change of [
    sql.unsafe`update accounts set blocked_at = now() where telegram_id = 903`,
    sql.unsafe`update clients set contacts = ${sql.jsonb(contacts)} where id = ${own}`,
    sql.unsafe`
      insert into events (type, client_id, account_id, document_id)
      select 'reminded', client_id, bindings.account_id, d.id
      from documents d join bindings using (client_id), generate_series(1, 2)
      where client_id = any(${sql.array(ids, 'uuid')})
    `,
    sql.unsafe`update board set ran_out_at = now() where client_id = any(${sql.array(ids, 'uuid')})`,
  ]) {
    await owner.query(change);
  }
  const texts = await chaseAndSend();
  t.same(
    texts.map(([telegramId, text]) => [telegramId, text.match(/(?<=\(stuck-)\d/g).join('')]),
    [
      [900, '234'],
      [901, '1'],
      [902, '23'],
    ],
  );
  t.match(texts[1][1], '\nAnna, +1 202 555 0143 ext. 2\nPost room, post@example.com\n\n');
}
