import type { Command } from 'commander';
import type { Erasure } from '../../domain/client-data/erase-client.ts';
import type { Client } from '../../domain/directory/clients.ts';
import { ask } from '../confirm.ts';
import type { CommandContext } from '../context.ts';
import { saveFile } from '../save-file.ts';

export function addClientDataCommands(clients: Command, { connect, output }: CommandContext): void {
  clients
    .command('export')
    .description("save a client's documents, accounts and journal as a ZIP archive")
    .argument('<code>')
    .argument('[file]', 'where to save it; by default <code>.zip')
    .action(async (code: string, given?: string) => {
      const api = await connect();
      const client = await api.get<Client>(['clients', code]);
      const path = given ?? `${client.code}.zip`;
      await saveFile(path, (write) => api.download(['clients', code, 'export'], write), {
        mode: 0o600,
      });
      output.result({ path }, `Saved the data of ${client.name} in ${path}. It is not encrypted.`);
    });

  clients
    .command('erase')
    .description("erase a client, their files and their accounts' details, for good")
    .argument('<code>')
    .option('--confirm <code>', 'the code again; do not ask')
    .action(async (code: string, options: { confirm?: string }) => {
      const api = await connect();
      const { name } = await api.get<Client>(['clients', code]);
      const confirm =
        options.confirm ??
        (await ask(
          `This erases ${name} and all their documents, and cannot be undone. Type the client's code: `,
          '--confirm and the code',
        ));
      const erased = await api.post<Erasure>(['clients', code, 'erasure'], { confirm });
      output.result(
        erased,
        `Erased ${name}. Documents: ${erased.documents}, accounts: ${erased.accounts}.`,
        'Backups keep their copies until they age out.',
      );
    });
}
