import type { Command } from 'commander';
import type { Client } from '../../domain/directory/clients.ts';
import type { Contact } from '../../domain/directory/contacts.ts';
import { CONTACT_FORM, typedContacts } from '../contact-text.ts';
import type { CommandContext } from '../context.ts';
import { findOptionalMemberId, RESPONSIBLE_FILTER } from '../find-member.ts';
import { addClientImportCommand } from './client-import.ts';
import { addClientDataCommands } from './client-data.ts';
import { addClientPeopleCommands } from './client-people.ts';

interface AddOptions {
  responsible?: string;
  contact?: Contact[];
}

export function addClientCommands(program: Command, { connect, output }: CommandContext): void {
  const clients = program.command('client').description("the office's clients");

  clients
    .command('add')
    .description('add a client')
    .argument('<code>', "the office's own code for the client, such as a tax id")
    .argument('<name...>')
    .option('--responsible <member>', "the responsible member's id or whole name")
    .option('--contact <contact>', `${CONTACT_FORM}; repeatable`, typedContacts)
    .action(async (code: string, words: string[], options: AddOptions) => {
      const api = await connect();
      const client = await api.post<Client>(['clients'], {
        code,
        name: words.join(' '),
        responsible: await findOptionalMemberId(api, options.responsible),
        contacts: options.contact,
      });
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

  clients
    .command('recode')
    .description("change a client's code")
    .argument('<code>')
    .argument('<new-code>')
    .action(async (old: string, code: string) => {
      const api = await connect();
      const client = await api.post<Client>(['clients', old, 'code'], { code });
      output.result(
        client,
        `${client.name} now has the code ${client.code}.`,
        'Use it from now on in folders, files, manifests, lists of clients and scripts.',
      );
    });

  addClientPeopleCommands(clients, { connect, output });
  addClientImportCommand(clients, { connect, output });

  clients
    .command('list')
    .description('list the clients')
    .option(...RESPONSIBLE_FILTER)
    .action(async (options: { responsible?: string }) => {
      const api = await connect();
      const responsible = await findOptionalMemberId(api, options.responsible);
      await output.list(api.pages<Client>(['clients'], 'clients', { responsible }), {
        member: 'clients',
        columns: {
          CODE: ({ code }) => code,
          NAME: ({ name }) => name,
          RESPONSIBLE: ({ responsible }) => responsible?.name,
        },
        whenEmpty: responsible
          ? 'No clients match.'
          : 'No clients yet. Add one with: talon client add <code> <name>',
      });
    });

  addClientDataCommands(clients, { connect, output });
}
