import type { Command } from 'commander';
import type { ClientImport } from '../../domain/directory/import-clients.ts';
import type { CommandContext } from '../context.ts';
import { addCsvOptions, totalsWords, type CsvOptions } from '../csv-options.ts';

function importWords({ clients, totalsRows }: ClientImport, dryRun: boolean): string[] {
  const { added = [], known = [], ...others } = Object.groupBy(clients, ({ outcome }) => outcome);
  const renamed = others['other-name'] ?? [];
  return [
    `${dryRun ? 'Would add' : 'Added'}: ${added.length}`,
    ...(dryRun ? added.map(({ code, name }) => `  ${code} ${name}`) : []),
    `Known already: ${known.length}`,
    ...(renamed.length > 0 ? [`Known by another name, and not renamed: ${renamed.length}`] : []),
    ...renamed.map(
      ({ row, code, name, knownAs }) => `  row ${row}: ${code} is ${knownAs}, not ${name}`,
    ),
    ...totalsWords(totalsRows),
  ];
}

export function addClientImportCommand(
  clients: Command,
  { connect, output }: CommandContext,
): void {
  const command = clients
    .command('import')
    .description('add the clients in a CSV file with columns for code and name')
    .argument('<csv>')
    .option('--dry-run', 'show what would be added, and change nothing');
  addCsvOptions(command).action(async (path: string, options: CsvOptions & { dryRun?: true }) => {
    const [api, { fileBody }] = await Promise.all([connect(), import('../file-body.ts')]);
    const { encoding, codeColumn, dryRun = false } = options;
    await using body = await fileBody(path);
    const query = { encoding, codeColumn, dryRun: String(dryRun) };
    const answer = await api.upload<ClientImport>(['client-imports'], query, body);
    output.result(answer, ...importWords(answer, dryRun));
  });
}
