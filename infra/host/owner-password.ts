import { OWNER } from '../stack/postgres.ts';
import type { Host } from './host.ts';
import { OWNER_PSQL } from './owner-query.ts';
import { readProgress, recordProgress } from './progress.ts';
import { must } from './runner.ts';
import type { Config } from './stack-config.ts';
import { secretsOf } from './stack-secrets.ts';

/**
 * The migrator sets the other roles' passwords, but logs in with this one, and Postgres reads it
 * from the settings only when it makes the cluster. The former one is remembered until the new one
 * works, so an interruption at any point locks nobody out.
 */
export async function settleOwnerPassword(host: Host, config: Config): Promise<void> {
  const { formerOwnerPassword } = await readProgress(host);
  if (formerOwnerPassword === undefined) return;
  // An outside server's owner has the password in that setting, which is the operator's to change.
  if (config.postgresUrl) return recordProgress(host, { formerOwnerPassword: undefined });
  const password = secretsOf(config).postgresPasswords[OWNER];
  const { ok } = await host.run(OWNER_PSQL, { input: 'select 1', env: { PGPASSWORD: password } });
  if (!ok) {
    await must(host.run, OWNER_PSQL, {
      input: `alter role ${OWNER} password '${password}'`,
      env: { PGPASSWORD: formerOwnerPassword },
    });
  }
  await recordProgress(host, { formerOwnerPassword: undefined });
}
