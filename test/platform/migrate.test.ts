import { sql } from 'slonik';
import t from 'tap';
import { openDatabase, siblingUrl } from '../../services/keeper/backup/databases.ts';
import { restoreCopy, saveCopy } from '../../services/keeper/upgrade/database-copy.ts';
import { migrate, readMigrations } from '../../services/platform/postgres/migrate.ts';
import { startDatabase } from '../support/postgres.ts';

const { owner, url } = await startDatabase(t);
const shipped = await readMigrations();
const added = {
  name: '9001-added.sql',
  script: "create table added (n int); insert into added values (1); select '$1'",
};
const broken = { name: '9002-broken.sql', script: 'select no_such_function()' };

await t.test('a failed migration undoes the others of its run', async (t) => {
  await t.rejects(
    migrate(owner, [...shipped, added, broken]),
    /9002-broken.sql failed.*no_such_function/,
  );
  t.equal(await owner.oneFirst(sql.unsafe`select to_regclass('added')::text`), null);
});

await t.test('migrators that start at once apply each migration once', async (t) => {
  const runs = await Promise.all([1, 2, 3].map(() => migrate(owner, [...shipped, added])));
  t.same(runs.flat(), [added.name]);
  t.same(await owner.anyFirst(sql.unsafe`select n from added`), [1]);
});

await t.test('a newer schema is refused', async (t) => {
  await t.rejects(migrate(owner, shipped), /newer than this version.*9001-added.sql/);
});

await t.test("an upgrade's copy takes a migration back, once", async (t) => {
  await using held = new AsyncDisposableStack();
  const server = await openDatabase(siblingUrl(url, 'postgres'), held);
  const live = () => openDatabase(url, held);
  const later = { name: '9003-later.sql', script: 'drop table added' };
  await saveCopy(server, 'talon');
  await migrate(await live(), [...shipped, added, later]);

  await restoreCopy(server, 'talon');
  t.same(await migrate(await live(), [...shipped, added]), [], 'the earlier version accepts it');
  await (await live()).query(sql.unsafe`insert into added values (2)`);
  await restoreCopy(server, 'talon');
  t.same(await (await live()).anyFirst(sql.unsafe`select n from added order by n`), [1, 2]);
  const databases = await server.any(sql.unsafe`
    select datname::text, has_database_privilege('talon_bot', oid, 'connect') as admits
    from pg_database where datname like 'talon%'
  `);
  t.same(databases, [{ datname: 'talon', admits: true }]);
});
