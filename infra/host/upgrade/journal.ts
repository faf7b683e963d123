import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { OperatorError } from '../../../services/platform/operator-error.ts';
import { UPGRADE_DIR } from '../../docker/upgrade-signals.ts';
import { ensureFile, readIfPresent } from '../files.ts';
import type { Host } from '../host.ts';

const options = z.object({
  /** False deploys the commit that is checked out. */
  gitPull: z.boolean(),
  releasesUrl: z.string().optional(),
});
export type UpgradeOptions = z.output<typeof options>;

/** After an interruption the next version may be the one that reads this, so only add to it. */
const journal = z.looseObject({
  /** The step to take next. Each may be repeated, and only those before `finish` can go back. */
  next: z.enum(['prepare', 'close', 'deploy', 'finish', 'restore-files', 'redeploy']),
  /** As the operator gave them. A run that goes on with the upgrade ignores its own. */
  options: options.default({ gitPull: true }),
  earlier: z.object({
    commit: z.string(),
    /** Ids by name, such as `nginx`, each with the tag that led to it. */
    images: z.record(z.string(), z.object({ id: z.string(), tag: z.string().optional() })),
    /** The settings that choose versions, as they were deployed. */
    pins: z.record(z.string(), z.string()),
  }),
  /** Some container may have been stopped or replaced. */
  isDisturbed: z.boolean().default(false),
  /** The database has a copy from before the migrations, and nothing has come in since. */
  hasCopy: z.boolean().default(false),
  /** Why the upgrade is going back. */
  failure: z.string().optional(),
});
export type Journal = z.output<typeof journal>;

/** A file or folder that lasts as long as the upgrade. */
export const upgradePath = ({ paths }: Host, ...parts: string[]): string =>
  join(paths.checkout, UPGRADE_DIR, ...parts);

export const journalFile = (host: Host): string => upgradePath(host, 'journal.json');

export async function readJournal(host: Host): Promise<Journal | undefined> {
  const text = await readIfPresent(journalFile(host));
  return text === undefined ? undefined : journal.parse(JSON.parse(text));
}

export async function writeJournal(host: Host, entry: Journal): Promise<Journal> {
  await ensureFile(journalFile(host), `${JSON.stringify(entry, null, 2)}\n`);
  return entry;
}

/** The journal goes first: what is left without it is never used. */
export async function forgetUpgrade(host: Host): Promise<void> {
  await rm(journalFile(host), { force: true });
  await rm(upgradePath(host), { recursive: true, force: true });
}

export const isUpgrading = (host: Host): boolean => existsSync(journalFile(host));

/** Going back would undo a change of the settings, and the ports may be closed. */
export function requireNoUpgrade(host: Host): void {
  if (!isUpgrading(host)) return;
  throw new OperatorError('An upgrade is unfinished. To finish it, type: talon upgrade');
}
