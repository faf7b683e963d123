import { sql } from 'slonik';
import { z } from 'zod';
import type { Removal } from '../../domain/backups/pause.ts';
import { removeCanaryLinks } from '../../domain/canary/canary-link.ts';
import { expireLargeFile } from '../../domain/media/large-files.ts';
import { recordEvents } from '../../domain/journal/events.ts';
import { revokeLinks } from '../../domain/links/issuing/revoke-links.ts';
import { endPasskeys } from '../../domain/passkeys/passkeys.ts';
import { endPasses } from '../../domain/passes/end-passes.ts';
import {
  disableSubscriptions,
  endLeaversSubscriptions,
} from '../../domain/subscriptions/end-subscriptions.ts';
import { requestWebhookSet } from '../../domain/webhook/request-webhook-set.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { shortId, type Backup } from '../backup/snapshots.ts';
import type { RestoredFiles } from './restore-files.ts';
import { settleKeys, type KeyEvidence, type SettledKeys } from './settle-keys.ts';

const actor = 'host';
const LINKS_AT_ONCE = 1_000;
/** More changes than a link can see in its life. */
const VERSION_LEAP = 1_000_000;

/** Before any backup. */
const ID_EPOCH_MS = Date.UTC(2026, 0, 1);

/**
 * Ids given out after the backup live on in Telegram's buttons and in scripts' cursors. Nothing
 * takes an id each millisecond for long, so a count of milliseconds passes them all, even with the
 * old database lost, and even those given out after an earlier restore.
 */
async function skipUsedIds(tx: Queries, backupAt: Date): Promise<void> {
  const now = Date.now();
  await tx.query(sql.unsafe`
    select setval(
      format('%I.%I', schemaname, sequencename),
      greatest(coalesce(last_value, 0) + ${Math.max(1, now - +backupAt)}, ${now - ID_EPOCH_MS})
    )
    from pg_sequences where data_type = 'bigint'::regtype
  `);
}

async function revokeEveryLink(tx: Queries): Promise<number> {
  const ids = await tx.anyFirst(sql.type(z.object({ id: z.number() }))`
    select id from links where revoked_at is null
  `);
  // An issuer may hold a later copy of a link, and writes if the versions happen to match.
  await tx.query(statement`
    update links set version = version + ${VERSION_LEAP} where revoked_at is null
  `);
  let revoked = 0;
  for (let at = 0; at < ids.length; at += LINKS_AT_ONCE) {
    const linkIds = ids.slice(at, at + LINKS_AT_ONCE);
    revoked += await revokeLinks(tx, { linkIds }, { reason: 'restored', actor });
  }
  return revoked;
}

/**
 * Ends every secret that may have been used up or given back since the backup. Any new kind of
 * them must be ended here too.
 */
async function endSecrets(tx: Queries): Promise<{ links: number; invitations: number }> {
  const { rowCount: invitations } = await tx.query(statement`
    update invitations set expires_at = now() where used_at is null and expires_at > now()
  `);
  await tx.query(statement`delete from sessions`);
  await tx.query(statement`delete from sign_in_links`);
  await endPasskeys(tx, sql.fragment`true`, { reason: 'restored', actor });
  await tx.query(statement`delete from inbox_sessions`);
  await tx.query(statement`delete from inbox_sign_in_links`);
  await tx.query(statement`delete from notice_links`);
  await tx.query(statement`delete from known_browsers`);
  const links = await revokeEveryLink(tx);
  await endPasses(tx, sql.fragment`true`, { reason: 'restored', actor });
  return { links, invitations };
}

/** Makes a restored database safe to serve from. No service has seen it yet. */
export function disarm(
  restored: Database,
  backup: Backup,
  files: RestoredFiles,
  { undone, ...evidence }: { undone: Removal[] | null } & KeyEvidence,
): Promise<{ links: number; invitations: number } & SettledKeys> {
  const [backupAt, snapshot] = [backup.at.toISOString(), shortId(backup.id)];
  return restored.transaction(async (tx) => {
    await skipUsedIds(tx, backup.at);
    await removeCanaryLinks(tx);
    // Their files are in no backup, and those who asked for them have long had their answers.
    const fetched = await tx.anyFirst(sql.type(z.object({ documentId: z.string() }))`
      update media_files set expires_at = now() returning document_id
    `);
    for (const documentId of fetched) await expireLargeFile(tx, documentId);
    await tx.query(statement`delete from media_requests`);
    // One that had not gone yet may have been undone since, and no backup checks its files.
    await tx.query(statement`
      update batches set state = 'undone', ended_at = now() where state in ('open', 'waiting')
    `);
    await tx.query(statement`delete from batch_files`);
    // Their files are in no backup either.
    await tx.query(statement`delete from uploads`);
    await tx.query(statement`delete from client_uploads`);
    // Their senders have had their receipts, and may have taken the files back.
    await tx.query(statement`delete from arrivals`);
    const ended = await endSecrets(tx);
    await tx.query(statement`delete from pause`);
    await tx.query(statement`
      insert into pause (backup_at, undone)
      values (${backupAt}, ${undone && JSON.stringify(undone)}::jsonb)
    `);
    const keys = await settleKeys(tx, evidence);
    await endLeaversSubscriptions(tx, { actor });
    // One may have been deleted since, and its address may be a stranger's by now.
    await disableSubscriptions(tx, sql.fragment`true`, 'restored');
    // The dump caught its own run under way, and perhaps a request for the next.
    await tx.query(statement`delete from backup_runs where state = 'waiting'`);
    await tx.query(statement`
      update backup_runs
      set state = 'succeeded', ended_at = ${backupAt}, snapshot = ${snapshot},
        documents = ${files.documents}
      where state = 'running'
    `);
    const details = { backupAt, snapshot, ...ended, damagedDocuments: files.damaged.length };
    await recordEvents(tx, [{ type: 'restored', actor, details }]);
    await requestWebhookSet(tx, { actor });
    return { ...ended, ...keys };
  });
}
