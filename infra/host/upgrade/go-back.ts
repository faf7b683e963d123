import { listContainers, awaitHealthy } from '../container-health.ts';
import { hasEndedWell, isHealthy } from '../../docker/container-runs.ts';
import type { Host } from '../host.ts';
import { pulumiUp } from '../pulumi-up.ts';
import { awaitCanary } from './await-canary.ts';
import { allowOpening, closeSite } from './close-site.ts';
import { restoreCode } from './code.ts';
import { onDatabase } from './database.ts';
import { writeJournal, type Journal } from './journal.ts';
import { restoreImages } from './kept-images.ts';
import { restoreSettings } from './kept-settings.ts';

const SHOWN_LOG_LINES = 20;

/** The containers are about to be replaced, and their logs go with them. */
async function showLogs(host: Host): Promise<void> {
  const unwell = (await listContainers(host)).filter((c) => !isHealthy(c) && !hasEndedWell(c));
  for (const name of new Set([...unwell.map((c) => c.name), 'talon-watchdog', 'talon-issuer'])) {
    const log = await host.run(['docker', 'logs', `--tail=${SHOWN_LOG_LINES}`, name]);
    host.say(`--- The end of the log of ${name}`, ...[log.stdout, log.stderr].filter(Boolean));
  }
}

async function restoreDatabase(host: Host): Promise<void> {
  const swap = async (): Promise<void> => {
    await closeSite(host);
    await onDatabase(host, 'restore');
  };
  host.say('==> Putting the earlier database back');
  await swap().catch(async () => {
    // Postgres itself may be what failed. A deploy brings the earlier one, even if it gets no further.
    await pulumiUp(host, '').catch(() => {});
    await swap();
  });
}

/** Returns once the earlier version serves again. After an interruption it goes on from `journal`. */
export async function goBack(host: Host, journal: Journal): Promise<void> {
  const { commit, images, pins } = journal.earlier;
  host.say(`==> Going back to ${commit.slice(0, 7)}`);
  if (journal.next === 'restore-files') {
    if (journal.isDisturbed) await showLogs(host);
    await restoreCode(host, commit);
    await restoreImages(host, images);
    await restoreSettings(host, pins);
    journal = await writeJournal(host, { ...journal, next: 'redeploy' });
  }
  if (journal.hasCopy) {
    await restoreDatabase(host);
    journal = await writeJournal(host, { ...journal, hasCopy: false });
  }
  if (!journal.isDisturbed) return;
  await allowOpening(host);
  await pulumiUp(host, '');
  await awaitHealthy(host);
  await awaitCanary(host);
}
