import { join } from 'node:path';
import { readMigrations } from '../../../services/platform/postgres/migrate.ts';
import { awaitHealthy } from '../container-health.ts';
import type { Host } from '../host.ts';
import { awaitOffice } from '../office-access.ts';
import { pulumiUp } from '../pulumi-up.ts';
import { MINUTE_MS, must } from '../runner.ts';
import { awaitCanary } from './await-canary.ts';
import { closeSite } from './close-site.ts';
import { pullCode } from './code.ts';
import { onDatabase } from './database.ts';
import { writeJournal, type Journal, type UpgradeOptions } from './journal.ts';

async function prepare(host: Host, { gitPull, releasesUrl }: UpgradeOptions): Promise<void> {
  if (gitPull) {
    host.say('==> Fetching the new version');
    await pullCode(host);
  }
  const mirror = releasesUrl === undefined ? [] : ['--releases-url', releasesUrl];
  await must(host.run, [join(host.paths.checkout, 'bootstrap.sh'), '--prepare', ...mirror], {
    shown: true,
    timeoutMs: 120 * MINUTE_MS,
    advice: '',
  });
}

async function willMigrate(host: Host): Promise<boolean> {
  const applied = (await onDatabase(host, 'migrations')).split('\n');
  const shipped = await readMigrations(join(host.paths.checkout, 'services/migrations'));
  return shipped.some(({ name }) => !applied.includes(name));
}

/**
 * Returns once the new version has delivered a document. Migrations only go forward, so the way
 * back from them is a copy of the database. Whatever came in after that copy would be lost with it,
 * and a link spent since would work again. So nobody is let in until the new version has passed.
 */
export async function goForward(host: Host, journal: Journal): Promise<void> {
  if (journal.next === 'prepare') {
    await prepare(host, journal.options);
    const next = (await willMigrate(host)) ? 'close' : 'deploy';
    journal = await writeJournal(host, { ...journal, next, isDisturbed: true });
  }
  if (journal.next === 'close') {
    host.say('==> The database will be migrated. Closing the site, and copying the database');
    await closeSite(host);
    await onDatabase(host, 'save');
    journal = await writeJournal(host, { ...journal, next: 'deploy', hasCopy: true });
  }
  if (journal.next === 'deploy') {
    await pulumiUp(host, '');
    await awaitHealthy(host);
    await awaitCanary(host);
    if (!journal.hasCopy) await awaitOffice(host, MINUTE_MS);
    await writeJournal(host, { ...journal, next: 'finish' });
  }
}
