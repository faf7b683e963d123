import { sql } from 'slonik';
import t from 'tap';
import { startDatabase } from '../../support/postgres.ts';

const { connectAs } = await startDatabase(t);

const NOBODY = [
  sql.unsafe`update events set type = 'sent'`,
  sql.unsafe`update events set address = null`,
  sql.unsafe`delete from events`,
  sql.unsafe`truncate events`,
  sql.unsafe`update links set expires_at = now()`,
  sql.unsafe`update links set token_hash = ''`,
  sql.unsafe`update link_policies set terms = '{}'`,
  sql.unsafe`create table anything ()`,
];
const FORBIDDEN = {
  talon_issuer: [
    sql.unsafe`insert into links default values`,
    sql.unsafe`update links set revoked_at = null`,
    sql.unsafe`select from api_keys`,
    sql.unsafe`select from clients`,
    sql.unsafe`select telegram_id from accounts`,
  ],
  talon_bot: [
    sql.unsafe`update links set state = 'free'`,
    sql.unsafe`select key_hash from api_keys`,
  ],
  talon_inbox: [
    ...'api_keys staff principals sessions sign_in_links shown_secrets invitations idempotency_keys'
      .split(' ')
      .map((table) => sql.unsafe`select from ${sql.identifier([table])}`),
    ...'api_keys staff sessions sign_in_links invitations clients accounts bindings passes documents'
      .split(' ')
      .map((table) => sql.unsafe`insert into ${sql.identifier([table])} default values`),
    sql.unsafe`select telegram_id from accounts`,
    sql.unsafe`select contacts from clients`,
    sql.unsafe`select address from events`,
    sql.unsafe`delete from bindings`,
    sql.unsafe`delete from pause`,
    sql.unsafe`update documents set recalled_at = null`,
    sql.unsafe`update links set state = 'free'`,
    sql.unsafe`update passes set expires_at = 'infinity'`,
    sql.unsafe`select hold_principal('host', false)`,
    sql.unsafe`select erase_client(null, null, null, null)`,
  ],
  talon_office: [
    sql.unsafe`insert into links default values`,
    sql.unsafe`update links set state = 'free'`,
    sql.unsafe`insert into bindings default values`,
  ],
};

for (const [role, statements] of Object.entries(FORBIDDEN)) {
  await t.test(`rule 18: ${role} cannot rewrite the journal, or do another's job`, async (t) => {
    const database = await connectAs(role as keyof typeof FORBIDDEN);
    for (const statement of [...NOBODY, ...statements]) {
      await t.rejects(database.query(statement), { code: '42501' }, statement.sql);
    }
  });
}
