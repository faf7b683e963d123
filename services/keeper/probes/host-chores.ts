import { existsSync } from 'node:fs';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join } from 'node:path';
import type { Registry } from 'prom-client';
import { sql } from 'slonik';
import type { LazyPool } from '../../platform/postgres/lazy-pool.ts';
import { gaugesIn } from '../../platform/service/gauges.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { BACKUP_NOTE, backupNote, UPDATES_REPORT, updatesReport } from './host-files.ts';

/** The gauges are absent until the host has reported, and so always where no installer has run. */
export function updatesChore(registry: Registry, dir: string, everyMs: number): Chore {
  const gauge = gaugesIn(registry);
  const rebootDue = gauge(
    'talon_host_reboot_due_timestamp_seconds',
    'Since when an update has been waiting for a reboot, or 0.',
  );
  const updated = gauge(
    'talon_host_updated_timestamp_seconds',
    "When the system's updates last ran. Until they have, when they were turned on.",
  );
  rebootDue.remove();
  updated.remove();
  const file = join(dir, UPDATES_REPORT);
  return {
    name: "read the host's report",
    everyMs,
    async run() {
      if (!existsSync(file)) return;
      const report = updatesReport.parse(JSON.parse(await readFile(file, 'utf8')));
      // For some minutes after a reboot, the report is still the one that asked for it.
      const bootedSeconds = Date.now() / 1_000 - uptime();
      rebootDue.set(report.rebootDueSeconds > bootedSeconds ? report.rebootDueSeconds : 0);
      updated.set(report.updatedSeconds);
    },
  };
}

export function backupNoteChore(pool: LazyPool, dir: string, everyMs: number): Chore {
  const file = join(dir, BACKUP_NOTE);
  const lastEnd = (state: string) => sql.fragment`
    date_part('epoch', max(ended_at) filter (where state = ${state}))::int8
  `;
  let written: string | undefined;
  return {
    name: 'note the last backup',
    everyMs,
    async run() {
      const times = await pool.use((database) =>
        database.one(sql.type(backupNote)`
          select ${lastEnd('succeeded')} as succeeded_seconds, ${lastEnd('failed')} as failed_seconds
          from backup_runs
          where kind = 'backup'
        `),
      );
      const note = JSON.stringify(times);
      if (note === written) return;
      await writeFile(`${file}.new`, note);
      await rename(`${file}.new`, file);
      written = note;
    },
  };
}
