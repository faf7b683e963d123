import type { Command } from 'commander';
import type { ClientImport } from '../../domain/directory/import-clients.ts';
import { confirm } from '../confirm.ts';
import type { CommandContext } from '../context.ts';
import { addCsvOptions, type CsvOptions } from '../csv-options.ts';
import { fileBody } from '../file-body.ts';
import { importWords } from '../import-words.ts';

interface ImportOptions extends CsvOptions {
  dryRun?: true;
  update?: true;
  digest?: string;
  yes?: true;
}

export function addClientImportCommand(
  clients: Command,
  { connect, output }: CommandContext,
): void {
  const command = clients
    .command('import')
    .description('add the clients in an .xlsx or CSV file, with their contacts and members')
    .argument('<file>')
    .option('--dry-run', 'show what would be done, and change nothing')
    .option('--update', 'also change the names, contacts and members of known clients')
    .option('--digest <digest>', 'refuse unless it does just what that dry run showed')
    .option('--yes', 'with --update at a terminal, do not show the changes and ask first');
  addCsvOptions(command).action(async (path: string, options: ImportOptions) => {
    const api = await connect();
    const { encoding, codeColumn, dryRun = false, update = false } = options;
    async function run(dryRun: boolean, digest?: string): Promise<ClientImport> {
      await using body = await fileBody(path);
      const query = { encoding, codeColumn, digest, dryRun: `${dryRun}`, update: `${update}` };
      return await api.upload<ClientImport>(['client-imports'], query, body);
    }
    function show(answer: ClientImport, dryRun: boolean): void {
      // Line by line, since a long list has more lines than a call can have arguments.
      for (const line of importWords(answer, { dryRun, update })) output.say(line);
    }

    let { digest } = options;
    if (update && !dryRun && !digest && !options.yes && output.isInteractive()) {
      const preview = await run(true);
      digest = preview.digest;
      if (preview.clients.some(({ changes }) => changes)) {
        show(preview, true);
        await confirm('Make these changes?');
      }
    }
    const answer = await run(dryRun, digest);
    output.result(answer);
    show(answer, dryRun);
    if (dryRun && answer.digest) {
      output.say(`To do just this, put in place of --dry-run: --digest ${answer.digest}`);
    }
  });
}
