import { z } from 'zod';
import { parseSettings } from '../../platform/config/settings.ts';
import { postgresSettings } from '../../platform/postgres/database.ts';
import { errorWords } from '../../platform/service/logging.ts';
import { openDatabase } from '../backup/databases.ts';
import { journalFiles } from '../journal/journal-files.ts';
import { reseal } from '../journal/reseal.ts';

const schema = z.object({ postgres: postgresSettings, backup: z.object({ dir: z.string() }) });

// Asks nothing: `talon reseal`, which runs it, has asked.
try {
  const { postgres, backup } = parseSettings(schema, process.env.TALON_SETTINGS);
  await using held = new AsyncDisposableStack();
  await reseal(await openDatabase(postgres.url, held), journalFiles(backup.dir));
  console.log('The keeper is sealing the journal anew. Afterwards, run: talon journal witness');
} catch (error) {
  console.error(`${errorWords(error)}\nThe seal is as it was.`);
  process.exitCode = 1;
}
