import { appendFile, chmod, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { VOLUMES_DIR } from './docker-placement.ts';
import type { VolumeOwners } from './volumes.ts';

/** Gives the application image a folder for each volume, with the volume's owner and mode. */
export async function stageMountPoints(context: string, owners: VolumeOwners): Promise<void> {
  const copies = new Set<string>();
  for (const [volume, { user, groupWrites }] of owners) {
    const usersDir = join(context, 'volumes', String(user));
    await mkdir(join(usersDir, volume), { recursive: true });
    await chmod(usersDir, 0o755);
    await chmod(join(usersDir, volume), groupWrites ? 0o775 : 0o755);
    copies.add(`COPY --chown=${user}:${user} volumes/${user}/ ${VOLUMES_DIR}/\n`);
  }
  await appendFile(join(context, 'Dockerfile'), [...copies].join(''));
  // The provider sees a change in a file, but none in an empty folder.
  const list = join(context, 'volumes/list');
  await writeFile(list, JSON.stringify([...owners]));
  await chmod(list, 0o644);
}
