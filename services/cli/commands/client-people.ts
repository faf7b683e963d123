import type { Command } from 'commander';
import type { Client } from '../../domain/directory/clients.ts';
import { contactWords } from '../../domain/directory/contact-changes.ts';
import type { Contact } from '../../domain/directory/contacts.ts';
import { requireOneOf } from '../arguments.ts';
import { CONTACT_FORM, typedContacts } from '../contact-text.ts';
import type { CommandContext } from '../context.ts';
import { findMemberId } from '../find-member.ts';
import type { Wire } from '../office-api.ts';

function clientWords({ code, name, responsible, contacts }: Wire<Client>): string[] {
  return [
    `${code}  ${name}`,
    `Responsible: ${responsible ? `${responsible.name} (${responsible.id})` : 'nobody'}`,
    contacts.length > 0 ? 'Contacts:' : 'Contacts: none',
    ...contacts.map((contact) => `  ${contactWords(contact)}`),
  ];
}

export function addClientPeopleCommands(
  clients: Command,
  { connect, output }: CommandContext,
): void {
  clients
    .command('show')
    .description('show a client, with its responsible member and its contacts')
    .argument('<code>')
    .action(async (code: string) => {
      const api = await connect();
      const client = await api.get<Client>(['clients', code]);
      output.result(client, ...clientWords(client));
    });

  clients
    .command('responsible')
    .description('name the member of staff who is responsible for a client')
    .argument('<code>')
    .argument('[member...]', "the member's id or whole name")
    .option('--none', 'leave the client without one')
    .action(async (code: string, words: string[], { none }: { none?: true }) => {
      requireOneOf({ 'a member': words.length > 0, '--none': none });
      const api = await connect();
      const responsible = none ? null : await findMemberId(api, words.join(' '));
      const client = await api.post<Client>(['clients', code, 'responsible'], { responsible });
      output.result(client, ...clientWords(client));
    });

  clients
    .command('contacts')
    .description("replace a client's contacts")
    .argument('<code>')
    .argument('[contact...]', `each is ${CONTACT_FORM}`, typedContacts)
    .option('--add', 'keep the present contacts too')
    .option('--none', 'remove them all')
    .action(async (code: string, given: Contact[], { add, none }: { add?: true; none?: true }) => {
      requireOneOf({ contacts: given.length > 0, '--none': none });
      if (none) requireOneOf({ '--add': add, '--none': none });
      const api = await connect();
      const kept = add ? (await api.get<Client>(['clients', code])).contacts : [];
      const known = new Set(kept.map(contactWords));
      const contacts = [...kept, ...given.filter((each) => !known.has(contactWords(each)))];
      const client = await api.post<Client>(['clients', code, 'contacts'], { contacts });
      output.result(client, ...clientWords(client));
    });
}
