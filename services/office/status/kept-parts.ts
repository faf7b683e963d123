import type { LastDrill } from '../../domain/backups/backup-runs.ts';
import { counted, readableSize } from '../../platform/terminal/readable.ts';
import {
  logAdvice,
  noWordFrom,
  span,
  well,
  wrong,
  type Finding,
  type Readings,
} from './finding.ts';

// The levels at which the rules in rules/ fire. Here they count at once, without the rules' waits.
const FULL_REDIS_SHARE = 0.9;
const LOW_DISK = { share: 0.15, atMostBytes: 20 * 2 ** 30 };
const EXPIRING_SECONDS = 10 * 86_400;
const OLD_BACKUP_SECONDS = 32 * 3_600;
const OLD_DRILL_SECONDS = 35 * 86_400;

/** Asked only by someone whose API key Postgres has just looked up. */
export function postgres({ value }: Readings): Finding {
  if (value('talon_postgres_up') !== 1) return well('It answers.');
  const used = `${value('talon_postgres_connections')} of ${value('talon_postgres_max_connections')}`;
  return well(
    `It holds ${readableSize(value('talon_postgres_size_bytes'))}, with ${used} connections.`,
  );
}

export function redis({ value }: Readings): Finding {
  const up = value('talon_redis_up');
  if (Number.isNaN(up)) return noWordFrom('keeper');
  if (up === 0) {
    return wrong(
      'It does not answer. If it is outside, check its own server. Otherwise read: docker logs talon-redis',
    );
  }
  if (value('talon_redis_noeviction') === 0) {
    return wrong(
      'It may drop jobs: its policy is not noeviction. If it is outside, set that there. ' +
        'Otherwise run: docker restart talon-redis',
    );
  }
  const [used, max] = [value('talon_redis_used_bytes'), value('talon_redis_max_bytes')];
  if (max === 0) return well(`It uses ${readableSize(used)}, with no limit.`);
  const use = `It uses ${readableSize(used)} of ${readableSize(max)}`;
  return used > max * FULL_REDIS_SHARE ? wrong(`${use}, and is nearly full.`) : well(`${use}.`);
}

export function diskRoom(freeBytes: number, sizeBytes: number): Finding {
  const room = `${readableSize(freeBytes)} of ${readableSize(sizeBytes)} is free.`;
  const isLow = freeBytes < Math.min(sizeBytes * LOW_DISK.share, LOW_DISK.atMostBytes);
  return isLow ? wrong(`Only ${room} Free some space, or enlarge it.`) : well(room);
}

export function disk({ value }: Readings): Finding {
  const sizeBytes = value('talon_disk_size_bytes');
  return sizeBytes ? diskRoom(value('talon_disk_free_bytes'), sizeBytes) : noWordFrom('keeper');
}

/** An expiry of 0 stands for no certificate. */
export function certificateExpiry(expirySeconds: number, nowSeconds: number): Finding {
  const left = expirySeconds - nowSeconds;
  if (expirySeconds === 0) return wrong(`There is none yet. ${logAdvice('keeper')}`);
  if (left <= 0) return wrong(`It expired ${span(-left)} ago. ${logAdvice('keeper')}`);
  return left < EXPIRING_SECONDS
    ? wrong(`It expires in ${span(left)}. ${logAdvice('keeper')}`)
    : well(`It is good for ${span(left)}.`);
}

export function certificate({ value, nowSeconds }: Readings): Finding {
  if (value('up', { job: 'keeper' }) !== 1) return noWordFrom('keeper');
  const expiry = value('talon_certificate_expiry_timestamp_seconds');
  if (Number.isNaN(expiry)) return well('None is needed: this address is plain HTTP.');
  return certificateExpiry(expiry, nowSeconds);
}

/** `failed` is the kind of run whose latest try has failed, if any. */
export function backupAge(
  ageSeconds: number,
  { hasBackup = true, failed }: { hasBackup?: boolean; failed: string | undefined },
): Finding {
  const last = hasBackup ? `The last was made ${span(ageSeconds)} ago.` : 'There is none yet.';
  if (failed) return wrong(`${last} The latest ${failed} failed. See why with: talon backup list`);
  return ageSeconds > OLD_BACKUP_SECONDS ? wrong(`${last} Run: talon backup`) : well(last);
}

/** Until the first backup the metric tells when the appliance was set up, hence `hasBackup`. */
export function backups({ value, nowSeconds }: Readings, hasBackup: boolean): Finding {
  const at = (outcome: string, kind: string): number =>
    value(`talon_backup_last_${outcome}_timestamp_seconds`, { kind });
  const ageSeconds = nowSeconds - at('success', 'backup');
  if (Number.isNaN(ageSeconds)) return noWordFrom('keeper');
  const failed = ['backup', 'upkeep'].find((kind) => at('failure', kind) > at('success', kind));
  return backupAge(ageSeconds, { hasBackup, failed });
}

/** Until the first drill the metric tells when the appliance was set up. */
export function drill({ value, nowSeconds }: Readings, last: LastDrill | null): Finding {
  const lastSuccess = value('talon_backup_last_success_timestamp_seconds', { kind: 'drill' });
  if (Number.isNaN(lastSuccess)) return noWordFrom('keeper');
  let told = 'No backup has been tried yet.';
  if (last) {
    const when = `The last, ${span(nowSeconds - +last.endedAt / 1_000)} ago,`;
    if (last.failed) return wrong(`${when} failed. See why with: talon backup list`);
    const dump = last.dumpLoaded ? 'loaded the dump' : 'read the dump without loading it';
    told = `${when} ${dump} and opened ${counted(last.documents ?? 0, 'file')}.`;
  }
  return nowSeconds - lastSuccess > OLD_DRILL_SECONDS
    ? wrong(`${told} A drill is overdue. It follows a backup, so run: talon backup`)
    : well(told);
}
