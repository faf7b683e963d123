import type { Command } from 'commander';
import type { Client } from '../../domain/directory/clients.ts';
import type { CommandContext } from '../context.ts';
import { invitationWords, type InvitationAnswer } from '../invitation-words.ts';
import { addClientImportCommand } from './client-import.ts';
import { addClientDataCommands } from './client-data.ts';

export function addClientCommands(program: Command, { connect, output }: CommandContext): void {
  const clients = program.command('client').description('add and list clients');

  clients
    .command('add')
    .description('add a client')
    .argument('<code>', "the office's own code for the client, such as a tax id")
    .argument('<name...>')
    .action(async (code: string, words: string[]) => {
      const api = await connect();
      const client = await api.post<Client>(['clients'], { code, name: words.join(' ') });
      output.result(
        client,
        `Added ${client.name} as ${client.code}.`,
        `Invite them with: talon invite ${client.code}`,
      );
    });

  clients
    .command('rename')
    .description("change a client's name")
    .argument('<code>')
    .argument('<name...>')
    .action(async (code: string, words: string[]) => {
      const api = await connect();
      const client = await api.post<Client>(['clients', code, 'name'], { name: words.join(' ') });
      output.result(client, `${client.code} is now ${client.name}.`);
    });

  addClientImportCommand(clients, { connect, output });

  clients
    .command('list')
    .description('list the clients')
    .action(async () => {
      const api = await connect();
      await output.list(api.pages<Client>(['clients'], 'clients'), {
        member: 'clients',
        columns: { CODE: ({ code }) => code, NAME: ({ name }) => name },
        whenEmpty: 'No clients yet. Add one with: talon client add <code> <name>',
      });
    });

  addClientDataCommands(clients, { connect, output });

  program
    .command('invite')
    .description('make an invitation that binds one Telegram account to a client')
    .argument('<client>', "the client's code")
    .action(async (code: string) => {
      const api = await connect();
      const client = await api.get<Client>(['clients', code]);
      const invitation = await api.post<InvitationAnswer>(['clients', code, 'invitations']);
      output.result(
        invitation,
        ...invitationWords(invitation, `gets the documents of ${client.name}`),
      );
    });
}
