import { execa } from 'execa';
import { sql } from 'slonik';
import t from 'tap';
import { startDatabase } from '../support/postgres.ts';

const { owner, url, log } = await startDatabase(t);

t.test('commits are durable, and text is UTF-8 in any language', async (t) => {
  const found = await owner.one(sql.unsafe`
    select current_setting('fsync') as fsync, current_setting('synchronous_commit') as commits,
      current_setting('server_encoding') as encoding, lower('СЧЁТ') as lower
  `);
  t.same(found, { fsync: 'on', commits: 'on', encoding: 'UTF8', lower: 'счёт' });
});

t.test('nobody gets in without the password', async (t) => {
  const guess = Object.assign(new URL(url), { password: 'guess' }).href;
  await t.rejects(execa('psql', [guess, '-c', 'select 1']), /password authentication failed/);
});

t.test('a failed statement leaves none of its values in the log', async (t) => {
  const secret = 'planted-secret';
  await owner.query(sql.unsafe`create table planted (value text primary key)`);
  await t.rejects(owner.query(sql.unsafe`insert into planted values (${secret}), (${secret})`));
  await t.rejects(owner.query(sql.unsafe`select ${secret}::uuid`));
  await t.rejects(owner.query(sql.unsafe`select ${sql.literalValue(secret)}::int`));
  t.match(await log(), 'ready to accept connections');
  t.notMatch(await log(), secret);
});
