import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { execa } from 'execa';
import t from 'tap';
import { siblingUrl } from '../../services/keeper/backup/databases.ts';
import { readMigrations } from '../../services/platform/postgres/migrate.ts';
import { startDatabase } from '../support/postgres.ts';
import { dumpSchema, SCHEMA_FILE, WRITE_COMMAND } from './dump-schema.ts';

const { url } = await startDatabase(t);

/** Major versions of Postgres print one view differently, so this server prints both sides. */
async function reprint(schema: string, scratchName: string) {
  await execa('psql', [url, '-Xc', `create database ${scratchName}`]);
  const scratchUrl = siblingUrl(url, scratchName);
  const input = `set check_function_bodies = off;\n${schema}`;
  await execa('psql', [scratchUrl, '-Xq', '--set=ON_ERROR_STOP=1'], { input });
  return dumpSchema(scratchUrl);
}

await t.test('services/schema.sql is what the migrations make', async (t) => {
  t.equal(
    await reprint(await readFile(SCHEMA_FILE, 'utf8'), 'committed').catch(({ stderr }) => stderr),
    await reprint(await dumpSchema(url), 'migrated'),
    `the file is up to date; if not, type: ${WRITE_COMMAND}`,
  );
});

await t.test('the released migrations are unchanged, and none has come between them', async (t) => {
  // In services/migrations, `sha256sum *.sql` prints this list for a new release.
  const list = await readFile(new URL('released-migrations.sha256', import.meta.url), 'utf8');
  const released = list.trimEnd().split('\n');
  const present = (await readMigrations()).map(
    ({ name, script }) => `${hash('sha256', script)}  ${name}`,
  );
  t.strictSame(
    present.slice(0, released.length),
    released,
    'an installed appliance never runs these again, so a change needs a new, last migration',
  );
});
