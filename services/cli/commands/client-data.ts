import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import type { Erasure } from '../../domain/client-data/erase-client.ts';
import type { Client } from '../../domain/directory/clients.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { ask } from '../confirm.ts';
import type { CommandContext } from '../context.ts';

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
      const file = await open(path, 'wx', 0o600).catch(({ message }: Error) => {
        const advice = 'Name a new file in a folder that you can write to.';
        throw new CommandError('unwritable', `The archive cannot be saved: ${message}.`, advice);
      });
      try {
        await api.download(['clients', code, 'export'], (archive) =>
          pipeline(archive, file.createWriteStream()),
        );
      } catch (error) {
        await file.close();
        await rm(path);
        throw error;
      }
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
