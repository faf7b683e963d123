import { OperatorError } from '../../../services/platform/operator-error.ts';
import { errorWords } from '../../../services/platform/service/logging.ts';
import { awaitStarted } from '../container-health.ts';
import type { Host } from '../host.ts';
import { awaitOffice, talonCommand } from '../office-access.ts';
import { clearInterruptedUp, pulumiUp } from '../pulumi-up.ts';
import { refreshKit } from '../recovery-kit.ts';
import { MINUTE_MS, must } from '../runner.ts';
import { readConfig } from '../stack-config.ts';
import { awaitCanary } from './await-canary.ts';
import { allowOpening } from './close-site.ts';
import { headCommit, keepCode, migrationsAt } from './code.ts';
import { onDatabase } from './database.ts';
import { lastDeployed } from './deployed.ts';
import { goBack } from './go-back.ts';
import { goForward } from './go-forward.ts';
import {
  forgetUpgrade,
  readJournal,
  writeJournal,
  type Journal,
  type UpgradeOptions,
} from './journal.ts';
import { keepImages, releaseImages } from './kept-images.ts';
import { keepSettings } from './kept-settings.ts';

const MEND_FIRST = 'Nothing was changed. An upgrade starts from an appliance that works.';

/** Keeps all that going back needs. Until the journal is written, there is nothing to undo. */
async function begin(host: Host, options: UpgradeOptions): Promise<Journal> {
  const { commit, pins } = await lastDeployed(host);
  // A fault that is there already would fail the new version, and then the way back too.
  await awaitCanary(host).catch((error: unknown) => {
    throw new OperatorError(`${errorWords(error)}\n${MEND_FIRST} See: talon status`);
  });
  host.say('==> Backing up');
  await must(host.run, talonCommand(host, 'backup'), {
    shown: true,
    timeoutMs: 24 * 60 * MINUTE_MS,
    advice: `${MEND_FIRST} See: talon status`,
  });
  await forgetUpgrade(host);
  await keepSettings(host);
  await keepCode(host);
  const images = await keepImages(host, pins);
  const known = await migrationsAt(host, commit);
  const applied = (await onDatabase(host, 'migrations')).split('\n');
  if (applied.some((name) => !known.includes(name))) {
    throw new OperatorError(
      `The database is newer than ${commit.slice(0, 7)}, the last commit that was deployed ` +
        `whole, so there is nothing to go back to.\n${MEND_FIRST} Type: ./bootstrap.sh`,
    );
  }
  // An upgrade that was given up has left its copy, which no erasure reaches.
  await onDatabase(host, 'drop');
  const earlier = { commit, pins, images };
  return writeJournal(host, {
    next: 'prepare',
    options,
    earlier,
    isDisturbed: false,
    hasCopy: false,
  });
}

async function finish(host: Host, { hasCopy }: Journal): Promise<void> {
  if (!hasCopy) return;
  host.say('==> Opening the site');
  await allowOpening(host);
  await pulumiUp(host, '');
  await awaitOffice(host);
  await onDatabase(host, 'drop');
}

const isGoingBack = ({ next }: Journal): boolean => next === 'restore-files' || next === 'redeploy';

/** Takes the appliance to the new version, or back. A second run finishes an interrupted one. */
export async function upgrade(host: Host, options: UpgradeOptions): Promise<void> {
  await clearInterruptedUp(host);
  const unfinished = await readJournal(host);
  if (unfinished) {
    host.say('==> Going on with the unfinished upgrade');
    // After a reboot Postgres may still be recovering, which must not count against the new version.
    await awaitStarted(host);
  }
  const failure = await goForward(host, unfinished ?? (await begin(host, options))).then(
    () => undefined,
    errorWords,
  );
  let journal = (await readJournal(host))!;
  if (failure !== undefined) {
    host.say(failure);
    journal = await writeJournal(host, { ...journal, next: 'restore-files', failure });
  }

  await (isGoingBack(journal) ? goBack : finish)(host, journal).catch((error: unknown) => {
    throw new OperatorError(
      `${errorWords(error)}\nThe upgrade is unfinished. Mend that, and type talon upgrade again, ` +
        'or see docs/upgrade.md#if-it-cannot-finish.',
    );
  });
  await forgetUpgrade(host);
  await releaseImages(host, journal.earlier.images);
  await refreshKit(host, await readConfig(host));

  const commit = (await headCommit(host)).slice(0, 7);
  if (!isGoingBack(journal)) return host.say(`Talon is upgraded, and runs ${commit}.`);
  const state = journal.isDisturbed ? `is back at ${commit}` : `still runs ${commit}`;
  throw new OperatorError(
    `The upgrade failed, and Talon ${state}. The cause, with more above:\n${journal.failure}`,
  );
}
