import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { placeLocally } from '../../infra/local/local-placement.ts';
import { loadSecrets } from '../../infra/local/local-secrets.ts';
import { openSite } from '../../infra/local/site.ts';
import { Supervisor } from '../../infra/local/supervisor.ts';
import {
  describePostgres,
  OWNER,
  postgresUrl,
  rolePasswords,
  type DatabaseRole,
} from '../../infra/stack/postgres.ts';
import { connectPostgres, type Database } from '../../services/platform/postgres/database.ts';
import {
  migrate,
  readMigrations,
  type Migration,
} from '../../services/platform/postgres/migrate.ts';
import { heldBy, temporaryDir, type Lifetime } from './lifetime.ts';
import { copyTemplate } from './template.ts';

/** A pool that is closed with `held`. */
export async function openPool(url: string, held: AsyncDisposableStack): Promise<Database> {
  return held.adopt(await connectPostgres({ url, poolSize: 10 }), (pool) => pool.end());
}

async function startCluster(dir: string, held: AsyncDisposableStack) {
  const site = await openSite(dir, held);
  const placement = await placeLocally(
    site,
    { work: { postgres: undefined }, monitored: [] },
    held,
  );
  const secrets = await loadSecrets(site);
  await held.use(new Supervisor(site)).startAll([describePostgres(secrets, placement)]);

  const urlAs = (role: DatabaseRole) => postgresUrl(role, secrets, placement);
  const connectAs = (role: DatabaseRole) => openPool(urlAs(role), held);
  const owner = await connectAs(OWNER);
  const log = () => readFile(join(site.logsDir, 'postgres.log'), 'utf8');
  return { owner, url: urlAs(OWNER), urlAs, connectAs, log, passwords: rolePasswords(secrets) };
}

/** Leaves a migrated cluster in `dir`, stopped, for `copyTemplate`. */
export async function makeTemplate(dir: string) {
  await using held = new AsyncDisposableStack();
  const { owner, passwords } = await startCluster(dir, held);
  await migrate(owner, await readMigrations(), passwords);
}

/** A real Postgres of the test's own, configured as shipped, and migrated. */
export async function startDatabase(t: Lifetime, migrations?: Migration[]) {
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const isMigrated = !migrations && (await copyTemplate(dir));
  const cluster = await startCluster(dir, held);
  if (!isMigrated) {
    const applied = migrations ?? (await readMigrations());
    // An older schema lacks the roles that later migrations make.
    const known = Object.entries(cluster.passwords).filter(([role]) =>
      applied.some(({ script }) => script.includes(role)),
    );
    await migrate(cluster.owner, applied, Object.fromEntries(known));
  }
  return cluster;
}

/** Runs `meanwhile` while a transaction that has done `work` is still open, and then commits it. */
export async function whileUncommitted(
  database: Database,
  work: (tx: Database) => Promise<unknown>,
  meanwhile: () => Promise<unknown>,
) {
  const [done, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const committed = database.transaction((tx) =>
    work(tx)
      .then(() => done.resolve())
      .then(() => released.promise),
  );
  await Promise.race([done.promise, committed]);
  await meanwhile().finally(released.resolve);
  await committed;
}
