import type { Registry } from 'prom-client';
import type { Database } from '../../platform/postgres/database.ts';
import { gaugesIn } from '../../platform/service/gauges.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { Chore } from '../../platform/service/repeat.ts';
import { backDatingIn } from './back-dating.ts';
import { createChecker } from './checker.ts';
import { journalFiles } from './journal-files.ts';
import { createSealer } from './sealer.ts';
import { serveRun, type JournalSite } from './serve-runs.ts';
import { createSigner } from './signer.ts';
import { createWitnessSchedule } from './witness-schedule.ts';

const SCHEDULE_EVERY_MS = 60_000;

/** Seals the journal, checks it, and has it witnessed. */
export async function journalChores(
  database: Database,
  site: JournalSite,
  { registry, log }: { registry: Registry; log: Logger },
): Promise<Chore[]> {
  const files = journalFiles(site.backup.dir);
  const parts = { database, files, signer: createSigner(site.journal.key) };
  const sealer = createSealer(parts);
  const checker = await createChecker(parts, sealer);
  const schedule = await createWitnessSchedule(parts, site.backup);

  const gauge = gaugesIn(registry);
  const altered = gauge('talon_journal_altered', '1 while the journal does not match its seal.');
  const lastSuccess = gauge(
    'talon_journal_last_success_timestamp_seconds',
    'When the journal was last sealed, checked in full, or witnessed.',
    'work',
  );
  // Absent until it is known: a 0 from a keeper that has just started would end the alert.
  altered.remove();
  const startedAtMs = Date.now();
  let logged: string | null | undefined;

  function report(): void {
    const check = checker.last();
    const finding = sealer.finding ?? check?.finding ?? (sealer.head && backDatingIn(sealer.head));
    if (finding && finding !== logged) log.error({ finding }, 'the journal was altered');
    logged = finding;
    if (finding || (sealer.head && check)) altered.set(finding ? 1 : 0);
    lastSuccess.set({ work: 'seal' }, sealer.workedAtMs / 1_000);
    lastSuccess.set({ work: 'check' }, (check?.endedAtMs ?? startedAtMs) / 1_000);
    lastSuccess.set({ work: 'witness' }, schedule.succeededAtMs() / 1_000);
  }

  let scheduledAtMs = 0;
  async function attend(stopping: AbortSignal): Promise<void> {
    if (checker.isDue()) await checker.check(stopping);
    if (Date.now() > scheduledAtMs + SCHEDULE_EVERY_MS) {
      scheduledAtMs = Date.now();
      await schedule.queueIfDue(sealer.head?.branch);
    }
    await serveRun({ database, site, sealer, checker, schedule }, stopping);
  }

  return [
    {
      name: 'seal the journal',
      everyMs: 1_000,
      run: (stopping) => sealer.seal(stopping).finally(report),
    },
    { name: 'check and witness the journal', everyMs: 2_000, run: attend },
  ];
}
