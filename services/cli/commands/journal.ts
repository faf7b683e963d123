import type { Command } from 'commander';
import type { JournalEvent } from '../../domain/journal/read-journal.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';
import { eventWords } from '../event-words.ts';

export function addJournalCommand(program: Command, { connect, output }: CommandContext): void {
  program
    .command('journal')
    .description('read what happened, oldest first')
    .option('--document <id>', 'only about this document')
    .option('--client <code>', 'only about this client')
    .option('--type <type>', 'only events of this type, such as sent')
    .action(async (filter: { document?: string; client?: string; type?: string }) => {
      const api = await connect();
      await output.list(api.pages<JournalEvent>(['journal'], 'events', filter), {
        member: 'events',
        columns: {
          TIME: ({ at }) => readableTime(at),
          CLIENT: ({ client }) => client,
          ACCOUNT: ({ account }) => account,
          ...(!filter.document && { DOCUMENT: ({ document }) => document }),
          LINK: ({ link }) => link,
          TYPE: ({ type }) => type,
          'WHAT HAPPENED': eventWords,
        },
        whenEmpty: 'The journal has no such events.',
      });
    });
}
