import { randomBytes, randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pino } from 'pino';
import { sql } from 'slonik';
import { HOST, permitFor } from '../../services/domain/access/principal.ts';
import { findBackupRun, requestBackup } from '../../services/domain/backups/backup-runs.ts';
import { blobPath } from '../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../services/domain/store/encryption/encrypted-store.ts';
import { openBlobs } from '../../services/domain/store/open-blobs.ts';
import { openRepository } from '../../services/keeper/backup/repository.ts';
import { backupChore } from '../../services/keeper/backup/run-backups.ts';
import type { BackupSite } from '../../services/keeper/settings.ts';
import { backupSettings } from '../../services/keeper/backup/settings.ts';
import { cheapenRepository } from '../support/keeper.ts';
import { heldBy, temporaryDir, type Lifetime } from '../support/lifetime.ts';
import { startDatabase } from '../support/postgres.ts';

export const log = pino({ enabled: false });
export const never = new AbortController().signal;

/** A database, a store and a local repository, with no service: the test runs each chore itself. */
export async function startBackupRig(t: Lifetime, backupsDir?: string) {
  const { owner, url } = await startDatabase(t);
  const dir = await temporaryDir(heldBy(t));
  // Below folders with names that a backup leaves out, and that a pattern would misread.
  const documentsDir = join(dir, 'uploads', '[old].tmp', 'documents');
  await mkdir(documentsDir, { recursive: true });
  const backup = backupSettings.parse({
    dir: backupsDir ?? dir,
    password: 'right',
    timeZone: 'UTC',
    keepFree: '16MiB',
    policy: { version: 1, keepDaily: 1, keepWeekly: 0, keepMonthly: 0 },
  });
  const keys = { documentKey: randomBytes(32), retiredDocumentKeys: [] };
  const site: BackupSite = {
    postgres: { url, poolSize: 1 },
    documentsDir,
    backup,
    ...keys,
  };
  const repository = await openRepository(backup);
  await repository.restic(['init']);
  await cheapenRepository(repository.localDir!, backup.password);
  // So that the schedule wants no backup of its own.
  await owner.query(sql.unsafe`update appliance set created_at = now() + interval '1 day'`);
  const clientId = await owner.oneFirst(sql.unsafe`
    insert into clients (code, name) values ('1', 'Example') returning id
  `);

  async function ended(id: number) {
    await backupChore(owner, site, log).run(never);
    return (await findBackupRun(owner, String(id)))!;
  }
  return {
    owner,
    site,
    repository,
    async addDocument(sizeBytes = 100_000) {
      const store = createDocumentStore({ ...keys, blobs: await openBlobs(site) });
      const body = ReadableStream.from([randomBytes(sizeBytes)]);
      const stored = await store.write(randomUUID(), body);
      await owner.query(sql.unsafe`
        insert into documents (id, client_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
        values (${stored.id}, ${clientId}, 'act.pdf', '', '', ${sizeBytes},
          ${sql.binary(stored.sha256)}, ${sql.binary(stored.wrappedKey)})
      `);
      return { ...stored, path: blobPath(documentsDir, stored.id) };
    },
    async backUp() {
      const permit = permitFor(HOST, 'manage-appliance');
      return ended((await requestBackup(owner, permit, { newRepository: false })).id);
    },
    run: async (kind: string) =>
      ended(
        await owner.oneFirst(sql.unsafe`
          insert into backup_runs (kind) values (${kind}) returning id
        `),
      ),
  };
}
