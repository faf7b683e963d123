import { z } from 'zod';
import { createApiKey } from '../../domain/access/api-keys.ts';
import { HOST, permitFor } from '../../domain/access/principal.ts';
import { displayName } from '../../domain/plain-name.ts';
import { parseSettings } from '../../platform/config/settings.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { connectPostgres, postgresSettings } from '../../platform/postgres/database.ts';
import { errorWords } from '../../platform/service/logging.ts';

const schema = z.object({ postgres: postgresSettings });

// Prints a new admin key, and nothing else, on stdout. It is also the way back in when all are lost.
try {
  const { postgres } = parseSettings(schema, process.env.TALON_SETTINGS);
  const name = displayName.safeParse(process.argv.slice(2).join(' ')).data;
  if (!name) throw new OperatorError('Give the key a name, as the argument of this command.');
  const database = await connectPostgres(postgres);
  const host = permitFor(HOST, 'manage-access');
  const { key } = await createApiKey(database, host, { name, role: 'admin' });
  await database.end();
  console.log(key);
} catch (error) {
  console.error(`No API key was made: ${errorWords(error)}`);
  process.exit(1);
}
