import { existsSync } from 'node:fs';
import { mkdir, readdir, realpath, rename, rm, stat, statfs } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { setAsideName } from '../../services/domain/backups/set-aside.ts';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { readableSize } from '../../services/platform/terminal/readable.ts';
import { USERS } from '../stack/component.ts';
import { readIfPresent } from './files.ts';
import type { Host } from './host.ts';
import { MINUTE_MS, must } from './runner.ts';

/** Whatever else is in the operator's folder is not Talon's to take. */
const REPOSITORY_PARTS = ['config', 'data', 'index', 'keys', 'snapshots'];
const COPYING = { timeoutMs: 24 * 60 * MINUTE_MS };

const BACKUPS_VOLUME = 'talon-backups';

/** It outlives the containers and the settings, so it shows that Talon has been deployed here. */
export async function hasBackupsVolume({ run }: Host): Promise<boolean> {
  return (await run(['docker', 'volume', 'inspect', BACKUPS_VOLUME])).ok;
}

export const isRepository = (dir: string): boolean =>
  ['config', 'snapshots'].every((name) => existsSync(join(dir, name)));

/** A copy must leave room for the restored data, which is about as large as the backups. */
async function requireRoom(source: string, volume: string): Promise<void> {
  let [totalBytes, uncopiedBytes] = [0, 0];
  for (const entry of await readdir(source, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    const { size } = await stat(path);
    totalBytes += size;
    if (!existsSync(join(volume, 'repository', relative(source, path)))) uncopiedBytes += size;
  }
  const { bavail, bsize } = await statfs(volume);
  const neededBytes = uncopiedBytes + totalBytes;
  if (uncopiedBytes === 0 || neededBytes <= bavail * bsize) return;
  throw new OperatorError(
    `A copy of the backups and the restored data need about ${readableSize(neededBytes)}, and ` +
      `${readableSize(bavail * bsize)} is free. Add --move-backups to move ${source} instead of ` +
      'copying it, once you have another copy elsewhere.',
  );
}

async function transfer(
  { run, say }: Host,
  source: string,
  volume: string,
  move: boolean,
): Promise<void> {
  const repository = join(volume, 'repository');
  // Merged with another repository's files, which its key does not open, the copy would be unusable.
  const present = await readIfPresent(join(repository, 'config'));
  if (present !== undefined && present !== (await readIfPresent(join(source, 'config')))) {
    const aside = join(volume, setAsideName(Date.now()));
    await rename(repository, aside);
    say(`This host had other backups. Until a week after the resume, they are kept in ${aside}`);
  }
  await mkdir(repository, { recursive: true, mode: 0o700 });
  if ((await realpath(source)) === (await realpath(repository))) return;

  // From another filesystem, a move would free none of this one's room.
  const sharesDisk = (await stat(source)).dev === (await stat(volume)).dev;
  const moves = move && sharesDisk;
  if (sharesDisk && !moves) await requireRoom(source, volume);
  say(moves ? '==> Moving the backups' : '==> Copying the backups');
  const parts = REPOSITORY_PARTS.map((name) => join(source, name)).filter(existsSync);
  // A move goes by hard links, so that an interrupted one leaves the source whole.
  const how = ['--recursive', '--remove-destination', moves ? '--link' : '--reflink=auto'];
  await must(run, ['cp', ...how, ...parts, repository], COPYING);
  // `config` goes first, so that a half-removed source is never brought again.
  if (moves) for (const part of parts) await rm(part, { recursive: true });
}

/**
 * Puts the repository in `source` into the volume: before the keeper first starts, or it could begin
 * one of its own there. `source` is left as it is, unless it is to be moved. Safe to repeat.
 */
export async function bringBackups(
  host: Host,
  source: string,
  { moveBackups = false }: { moveBackups?: boolean },
): Promise<void> {
  const { run, say } = host;
  await must(run, ['docker', 'volume', 'create', BACKUPS_VOLUME]);
  const inspect = ['docker', 'volume', 'inspect', '--format', '{{.Mountpoint}}', BACKUPS_VOLUME];
  const volume = await must(run, inspect);
  if (isRepository(source)) await transfer(host, source, volume, moveBackups);
  else say(`${source} holds no backups now, so those that were moved to this host are used.`);
  await must(run, ['chown', '--recursive', `${USERS.talon}:${USERS.talon}`, volume]);
}
