import type { Host } from './host.ts';

export const BACKUPS_VOLUME = 'talon-backups';

/** It outlives the containers and the settings, so it shows that Talon has been deployed here. */
export async function hasBackupsVolume({ run }: Host): Promise<boolean> {
  return (await run(['docker', 'volume', 'inspect', BACKUPS_VOLUME])).ok;
}
