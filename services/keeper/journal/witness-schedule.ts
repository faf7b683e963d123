import { sql, type FragmentSqlToken } from 'slonik';
import type { Checkpoint } from '../../domain/proofs/checkpoint.ts';
import { statement } from '../../platform/postgres/database.ts';
import { dayStart } from '../backup/schedule.ts';
import type { BackupSettings } from '../backup/settings.ts';
import type { SealParts } from './adopt-tail.ts';

const RETRY_AFTER_MS = 30 * 60_000;

export interface WitnessSchedule {
  /** When a witness last succeeded or, until then, when the keeper began to want one. */
  succeededAtMs(): number;
  /** Asks for a run, unless this branch had a witness today or one has just failed. */
  queueIfDue(branch: number | undefined): Promise<void>;
  /** A condition in SQL: on-call has had no checkpoint today. */
  isUntold(): FragmentSqlToken;
  /** `witnessed` is the checkpoint, if the try succeeded. */
  record(tried: { isTold: boolean; witnessed: Checkpoint | undefined }): Promise<void>;
}

const time = (ms = 0): FragmentSqlToken => sql.fragment`${new Date(ms).toISOString()}::timestamptz`;

/**
 * Each day, counted from the backup's time, wants one witness, and a new appliance starts with its
 * first night. What was done is in a file: the database's owner could forge a row that says so.
 */
export async function createWitnessSchedule(
  { database, files }: SealParts,
  day: Pick<BackupSettings, 'time' | 'timeZone'>,
): Promise<WitnessSchedule> {
  const found = await files.read('witness');
  let kept = found ?? { sinceMs: Date.now() };
  let isStored = found !== undefined;
  const today = (): FragmentSqlToken => dayStart(day, time(Date.now()));

  return {
    succeededAtMs: () => kept.succeeded?.atMs ?? kept.sinceMs,
    async queueIfDue(branch) {
      if (!isStored) await files.write('witness', kept);
      isStored = true;
      const { succeeded, sinceMs, triedAtMs = 0 } = kept;
      if (Date.now() < triedAtMs + RETRY_AFTER_MS) return;
      const last =
        succeeded && succeeded.branch === (branch ?? succeeded.branch)
          ? time(succeeded.atMs)
          : sql.fragment`least(${time(sinceMs)}, (select created_at from appliance))`;
      await database.query(statement`
        insert into journal_runs (kind) select 'witness' where ${last} < ${today()}
        on conflict do nothing
      `);
    },
    isUntold: () => sql.fragment`${time(kept.toldAtMs)} < ${today()}`,
    async record({ isTold, witnessed }) {
      const atMs = Date.now();
      kept = { ...kept, triedAtMs: atMs };
      if (isTold) kept.toldAtMs = atMs;
      if (witnessed) kept.succeeded = { atMs, branch: witnessed.branch, size: witnessed.size };
      await files.write('witness', kept);
    },
  };
}
