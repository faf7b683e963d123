import { parseArgs } from 'node:util';
import { parseSettings } from '../../platform/config/settings.ts';
import { readMigrations } from '../../platform/postgres/migrate.ts';
import { errorWords } from '../../platform/service/logging.ts';
import { revealHidden } from '../../platform/text/hidden-characters.ts';
import { describeBackup } from './choose-backup.ts';
import { restore, restoreSettings } from './restore.ts';

// Asks nothing: `talon restore` and the installer, which run it, have asked.
try {
  const { values } = parseArgs({
    options: {
      snapshot: { type: 'string' },
      salvage: { type: 'boolean' },
      redo: { type: 'boolean' },
    },
    allowNegative: true,
  });
  const {
    backup,
    documents,
    fetched,
    damaged,
    links,
    invitations,
    revokedKeys,
    heldKeys,
    settledStaff,
    heldStaff,
    redone,
  } = await restore({
    ...values,
    settings: parseSettings(restoreSettings, process.env.TALON_SETTINGS),
    operatorKey: process.env.TALON_API_KEY,
    migrations: await readMigrations(),
    announce: (step) => console.log(`==> ${step}`),
  });
  console.log(`Restored backup ${describeBackup(backup)}.
  Documents: ${documents}, of which fetched: ${fetched}, damaged: ${damaged.length}
  Links revoked: ${links}
  Unused invitations ended: ${invitations}
  Erasures, unbindings, deletions and recalls redone: ${redone}
  Staff removed or demoted again: ${settledStaff}, held until you confirm each: ${heldStaff}
  API keys revoked again: ${revokedKeys}, held until you confirm each: ${heldKeys}`);
  if (damaged.length > 0) console.log('These have no sound file. Recall them and send them again:');
  for (const { id, name } of damaged) console.log(`  ${id}  ${revealHidden(name)}`);
  console.log('Links and notices are paused. To see what to redo, and go on, run: talon resume');
} catch (error) {
  console.error(`${errorWords(error)}\nNothing was restored, and the database is as it was.`);
  process.exitCode = 1;
}
