import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { BackupRun } from '../../domain/backups/backup-runs.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';
import type { OfficeApi, Wire } from '../office-api.ts';

const ASK_EVERY_MS = 500;
const START_DEADLINE_MS = 60_000;
const END_DEADLINE_MS = 24 * 3_600_000;
/** More than a restart of the office, nginx or Postgres takes. */
const OUTAGE_DEADLINE_MS = 120_000;
const OUTAGE_KINDS = ['unavailable', 'no-answer'];

/** The backup goes on while the office cannot be asked about it, so the waiting does too. */
async function throughOutage<T>(ask: () => Promise<T>): Promise<T> {
  for (const giveUpAt = Date.now() + OUTAGE_DEADLINE_MS; ; await sleep(ASK_EVERY_MS)) {
    try {
      return await ask();
    } catch (error) {
      const isOutage = error instanceof CommandError && OUTAGE_KINDS.includes(error.kind);
      if (!isOutage || Date.now() >= giveUpAt) throw error;
    }
  }
}

async function awaitEnd(api: OfficeApi, id: number): Promise<Wire<BackupRun>> {
  let startBy = Date.now() + START_DEADLINE_MS;
  for (const endBy = Date.now() + END_DEADLINE_MS; Date.now() < endBy; await sleep(ASK_EVERY_MS)) {
    const run = await throughOutage(() => api.get<BackupRun>(['backups', String(id)]));
    if (run.endedAt) return run;
    if (run.state === 'running' || Date.now() < startBy) continue;
    const { backups } = await throughOutage(() => api.get<{ backups: BackupRun[] }>(['backups']));
    if (!backups.some(({ state }) => state === 'running')) break;
    startBy = Date.now() + START_DEADLINE_MS;
  }
  throw new CommandError(
    'backup-late',
    'The keeper has not made the backup. The request stands.',
    'On the host, see: docker logs talon-keeper',
  );
}

export function addBackupCommands(program: Command, { connect, output }: CommandContext): void {
  const backup = program
    .command('backup')
    .description('make a backup now, and wait for it')
    .option('--new-repository', 'start a new repository if the old one has vanished')
    .action(async ({ newRepository }: { newRepository?: true }) => {
      const api = await connect();
      const { id } = await api.post<BackupRun>(['backups'], { newRepository });
      output.warn('Backing up. It goes on if you stop waiting: see `talon backup list`.');
      const run = await awaitEnd(api, id);
      if (run.failure) throw new CommandError('backup-failed', run.failure);
      output.result(run, `Backup ${run.snapshot} is saved. Documents in it: ${run.documents}.`);
    });

  backup
    .command('list')
    .description('list the backups, upkeeps and drills, newest first')
    .action(async () => {
      const api = await connect();
      await output.list(api.pages<BackupRun>(['backups'], 'backups'), {
        member: 'backups',
        columns: {
          TIME: ({ startedAt, createdAt }) => readableTime(startedAt ?? createdAt),
          KIND: ({ kind }) => kind,
          STATE: ({ state, removed }) => (removed ? 'removed' : state),
          SNAPSHOT: ({ snapshot }) => snapshot,
          DOCUMENTS: ({ documents }) => documents,
          FAILURE: ({ failure }) => failure,
        },
        whenEmpty: 'No backups yet. Make one with: talon backup',
      });
    });
}
