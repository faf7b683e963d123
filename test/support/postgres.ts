import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { placeLocally } from '../../infra/local/local-placement.ts';
import { openSite } from '../../infra/local/site.ts';
import { Supervisor } from '../../infra/local/supervisor.ts';
import {
  describePostgres,
  OWNER,
  postgresUrl,
  type DatabaseRole,
} from '../../infra/stack/postgres.ts';
import { generateSecrets } from '../../infra/stack/secrets.ts';
import { connectPostgres, type Database } from '../../services/platform/postgres/database.ts';
import {
  migrate,
  readMigrations,
  type Migration,
} from '../../services/platform/postgres/migrate.ts';
import { heldBy, temporaryDir, type Lifetime } from './lifetime.ts';

/** A pool that is closed with `held`. */
export async function openPool(url: string, held: AsyncDisposableStack): Promise<Database> {
  return held.adopt(await connectPostgres({ url, poolSize: 10 }), (pool) => pool.end());
}

/** A real Postgres of the test's own, configured as shipped, and migrated. */
export async function startDatabase(t: Lifetime, migrations?: Migration[]) {
  const held = heldBy(t);
  const site = await openSite(await temporaryDir(held), held);
  const placement = await placeLocally(
    site,
    { work: { postgres: undefined }, monitored: [] },
    held,
  );
  const secrets = generateSecrets();
  await held.use(new Supervisor(site)).startAll([describePostgres(secrets, placement)]);

  const urlAs = (role: DatabaseRole) => postgresUrl(role, secrets, placement);
  const connectAs = (role: DatabaseRole) => openPool(urlAs(role), held);
  const owner = await connectAs(OWNER);
  await migrate(owner, migrations ?? (await readMigrations()), secrets.postgresPasswords);
  const log = () => readFile(join(site.logsDir, 'postgres.log'), 'utf8');
  return { owner, url: urlAs(OWNER), urlAs, connectAs, log, passwords: secrets.postgresPasswords };
}
