import { writeFile } from 'node:fs/promises';
import { startDatabase } from '../support/postgres.ts';
import { dumpSchema, SCHEMA_FILE } from './dump-schema.ts';

await using held = new AsyncDisposableStack();
const { url } = await startDatabase({
  teardown: (step) => held.defer(async () => void (await step())),
});
await writeFile(SCHEMA_FILE, await dumpSchema(url));
console.log(`Wrote ${SCHEMA_FILE}`);
