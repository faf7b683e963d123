import { sql } from 'slonik';
import { z } from 'zod';
import { parseSettings } from '../../platform/config/settings.ts';
import { postgresSettings } from '../../platform/postgres/database.ts';
import { errorWords } from '../../platform/service/logging.ts';
import {
  databaseName,
  MAINTENANCE_DATABASE,
  openDatabase,
  siblingUrl,
} from '../backup/databases.ts';
import { dropCopy, restoreCopy, saveCopy } from './database-copy.ts';

const ON_THE_COPY = { save: saveCopy, restore: restoreCopy, drop: dropCopy };
const command = z.enum(['migrations', 'save', 'restore', 'drop']);
export type DatabaseCommand = z.output<typeof command>;

// The database's part in `talon upgrade`, which runs this while the services may be stopped.
try {
  const schema = z.object({ postgres: postgresSettings });
  const { url } = parseSettings(schema, process.env.TALON_SETTINGS).postgres;
  const asked = command.parse(process.argv[2]);
  await using held = new AsyncDisposableStack();
  if (asked === 'migrations') {
    const live = await openDatabase(url, held);
    const row = z.object({ name: z.string() });
    console.log((await live.anyFirst(sql.type(row)`select name from migrations`)).join('\n'));
  } else {
    const server = await openDatabase(siblingUrl(url, MAINTENANCE_DATABASE), held);
    await ON_THE_COPY[asked](server, databaseName(url));
  }
} catch (error) {
  console.error(errorWords(error));
  process.exit(1);
}
