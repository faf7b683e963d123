// What the host's files say, so that none of it needs a container, or even Docker.
import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, readFile, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { SERVED_FILE } from '../../../services/keeper/certificates/layout.ts';
import { BACKUP_NOTE, backupNote } from '../../../services/keeper/probes/host-files.ts';
import { unknown, wrong, type Finding } from '../../../services/office/status/finding.ts';
import {
  backupAge,
  certificateExpiry,
  diskRoom,
} from '../../../services/office/status/kept-parts.ts';
import { withBackupPlace } from '../../../services/office/status/warnings.ts';
import { dockerName } from '../../docker/docker-placement.ts';
import type { VolumeName } from '../../stack/component.ts';
import type { Host } from '../host.ts';
import { DOCKER_DEADLINE } from './containers.ts';
import type { Appliance } from './appliance.ts';

const MAX_FILE_BYTES = 1 << 20;

/** A container writes these, so root reads nothing that it may have linked to or made endless. */
async function readVolumeFile(root: string, volume: VolumeName, name: string): Promise<string> {
  const path = join(root, 'volumes', dockerName(volume), '_data', name);
  const stats = await lstat(path);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) throw new Error('Not a small file');
  return readFile(path, 'utf8');
}

/** 0 if there is none that can be read. */
async function expirySeconds(root: string, { ownCertificate }: Appliance): Promise<number> {
  try {
    const pem = ownCertificate ?? (await readVolumeFile(root, 'certificates', SERVED_FILE));
    return +new X509Certificate(pem).validToDate / 1_000;
  } catch {
    return 0;
  }
}

async function backups(root: string): Promise<Finding> {
  try {
    const note = backupNote.parse(JSON.parse(await readVolumeFile(root, 'backups', BACKUP_NOTE)));
    if (note.succeededSeconds === null) return wrong('There is none yet.');
    const hasFailed = (note.failedSeconds ?? 0) > note.succeededSeconds;
    return backupAge(Date.now() / 1_000 - note.succeededSeconds, {
      failed: hasFailed ? 'backup' : undefined,
    });
  } catch {
    return unknown('The keeper has left no note of the last one.');
  }
}

export interface KeptFiles {
  findings: Record<'disk' | 'certificate' | 'backups', Finding>;
  freeBytes: number;
  /** One that has not expired. */
  hasCertificate: boolean;
}

export async function readKeptFiles(host: Host, appliance: Appliance): Promise<KeptFiles> {
  const told = await host.run(
    ['docker', 'info', '--format', '{{.DockerRootDir}}'],
    DOCKER_DEADLINE,
  );
  const root = host.paths.system((told.ok && told.stdout.trim()) || '/var/lib/docker');
  const disk = existsSync(root) ? root : host.paths.system('/');
  const [freeBytes, { blocks, bsize }] = [await host.freeBytes(disk), await statfs(disk)];
  const [expiry, nowSeconds] = [await expirySeconds(root, appliance), Date.now() / 1_000];
  const findings = {
    disk: diskRoom(freeBytes, blocks * bsize),
    certificate: certificateExpiry(expiry, nowSeconds),
    backups: withBackupPlace(await backups(root), appliance),
  };
  return { findings, freeBytes, hasCertificate: expiry > nowSeconds };
}
