import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { SECRET_SETTINGS } from '../docker/settings.ts';
import { choiceFaults, chooseSafeguards, withoutUntried } from './choose-safeguards.ts';
import { ensureConnectionLimit } from './connection-limit.ts';
import { deploy } from './deploy.ts';
import { chooseImageStore, holdsData, installPackages, startDocker } from './docker-engine.ts';
import { ensureFirewall } from './firewall.ts';
import { gatherSettings } from './gather-settings.ts';
import type { Host } from './host.ts';
import { installPulumi } from './install-pulumi.ts';
import { readKit } from './kit-format.ts';
import type { Options } from './options.ts';
import { readProgress, recordProgress } from './progress.ts';
import { ensureStack } from './pulumi.ts';
import { configOfKit } from './recovery-kit.ts';
import { beginRestore, restoreFaults } from './restore.ts';
import { ensureSecurityUpdates, reportUpdates } from './security-updates.ts';
import { installCommands, installNode } from './shell-commands.ts';
import { readConfig, writeConfig, type Config, type StackConfig } from './stack-config.ts';
import { completeSecrets, documentKeysOf, lostKey } from './stack-secrets.ts';
import { ensureSwap } from './swap.ts';
import { ensureFinishAtBoot } from './upgrade/finish-at-boot.ts';
import { requireNoUpgrade } from './upgrade/journal.ts';
import { prepareDeploy } from './upgrade/prepare.ts';

const NOTHING: StackConfig = { values: {}, secretKeys: [] };

/** Installs, upgrades or restores. Each step looks before it acts, so any run may be repeated. */
export async function bootstrap(host: Host, options: Options): Promise<void> {
  const { paths } = host;
  if (!options.prepare) requireNoUpgrade(host);
  host.say('==> Checking this host and the settings');
  const kit = options.restore === undefined ? undefined : await readKit(options.restore);
  const fromKit = kit ? configOfKit(kit, options) : NOTHING;
  // Only Pulumi can read the saved settings, and an interrupted upgrade may have left none.
  if (existsSync(paths.stackConfig) && !existsSync(paths.pulumiDir)) {
    await installPulumi(host, options.releasesUrl);
  }
  // Others cannot read Talon's files. The checks tell them so.
  const saved = host.isRoot ? await readConfig(host) : NOTHING;
  const progress = host.isRoot ? await readProgress(host) : {};
  const publicAddress = options.publicAddress ?? progress.publicAddress;
  // A stack that has its keys is at least as new as any kit of it.
  const [older, newer] = saved.values.secrets ? [fromKit, saved] : [saved, fromKit];
  const known = { policiesDir: paths.policies, ...older.values, ...newer.values, ...options.given };
  const otherFaults = [
    ...(kit ? await restoreFaults(host, options, kit, known) : []),
    ...(await choiceFaults(host, options, known, progress)),
  ];
  const { secrets, ...values } = await gatherSettings(host, known, { publicAddress, otherFaults });

  await recordProgress(host, { publicAddress });
  await ensureSwap(host);
  await chooseImageStore(host);
  await installPackages(host);
  await ensureSecurityUpdates(host);
  await ensureFirewall(host);
  await ensureConnectionLimit(host);
  await installNode(host);
  await installPulumi(host, options.releasesUrl);
  await installCommands(host, values);
  await ensureFinishAtBoot(host);
  await startDocker(host);

  if (documentKeysOf(known).length === 0 && (await holdsData(host))) throw lostKey(paths);
  await mkdir(paths.policies, { recursive: true });
  if (kit) await beginRestore(host, options, kit);
  await ensureStack(host);
  const secretKeys = [...SECRET_SETTINGS, ...fromKit.secretKeys];
  const keep = (settings: Config) => writeConfig(host, { values: settings, secretKeys });
  // The keys come last: a stack that has them has all that it needs, however this is interrupted.
  const wanted = { ...values, secrets: completeSecrets(secrets) };
  // Saved first, because trying a new repository locks it with one of those keys.
  await keep(withoutUntried(wanted, options, progress));
  await chooseSafeguards(host, options, { wanted, saved: saved.values }, keep);
  if (options.prepare) return prepareDeploy(host);
  await deploy(host);
  await reportUpdates(host);

  const moved = (name: string) => ![undefined, values[name]].includes(saved.values[name]);
  if (moved('domain') || moved('botToken')) {
    host.say('', 'A deploy never moves the webhook. Now type: talon webhook set');
  }
}
