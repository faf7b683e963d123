import type { Command } from 'commander';
import type { ClientImport } from '../../domain/directory/import-clients.ts';
import type { CommandContext } from '../context.ts';
import { addCsvOptions, type CsvOptions } from '../csv-options.ts';
import { fileBody } from '../file-body.ts';
import { importWords } from '../import-words.ts';

interface ImportOptions extends CsvOptions {
  dryRun?: true;
  update?: true;
}

export function addClientImportCommand(
  clients: Command,
  { connect, output }: CommandContext,
): void {
  const command = clients
    .command('import')
    .description('add the clients in a CSV file, with their contacts and responsible members')
    .argument('<csv>')
    .option('--dry-run', 'show what would be done, and change nothing')
    .option('--update', 'also change the names, contacts and members of known clients');
  addCsvOptions(command).action(async (path: string, options: ImportOptions) => {
    const api = await connect();
    const { encoding, codeColumn, dryRun = false, update = false } = options;
    await using body = await fileBody(path);
    // An office older than this command refuses a parameter that it does not know.
    const query = {
      encoding,
      codeColumn,
      dryRun: String(dryRun),
      ...(update && { update: 'true' }),
    };
    const answer = await api.upload<ClientImport>(['client-imports'], query, body);
    output.result(answer);
    // Line by line, since a long list has more lines than a call can have arguments.
    for (const line of importWords(answer, { dryRun, update })) output.say(line);
  });
}
