import type { Command } from 'commander';
import type { SendingRecord } from '../../domain/sendings/sending-records.ts';
import { counted, readableTime } from '../../platform/terminal/readable.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { CommandContext } from '../context.ts';
import { addProofCommand } from '../proofs/proof-command.ts';
import { addWordsOptions, sendingLines, wordsOf, type WordsOptions } from '../sending-words.ts';

export function addSendingCommands(program: Command, context: CommandContext): void {
  const { connect, output } = context;
  const sendings = program
    .command('sending')
    .description('list what clients got at one time, and mend its title or note');

  sendings
    .command('list')
    .description('list sendings, newest first')
    .option('--client <code>', "only this client's")
    .option('--batch <id>', "only this batch's")
    .action(async (query: { client?: string; batch?: string }) => {
      const api = await connect();
      await output.list(api.pages<SendingRecord>(['sendings'], 'sendings', query), {
        member: 'sendings',
        columns: {
          ID: ({ id }) => id,
          CLIENT: ({ client }) => client,
          BEGUN: ({ createdAt }) => readableTime(createdAt),
          STATE: ({ state }) => state,
          DOCUMENTS: ({ documents }) => documents,
          TITLE: ({ title }) => title,
        },
        whenEmpty: 'No sendings yet. Make one with: talon send <client> <file...> --title <title>',
      });
    });

  const reword = sendings
    .command('reword')
    .description("change a sending's title or note; '' removes one")
    .argument('<id>');
  addWordsOptions(reword).action(async (id: string, options: WordsOptions) => {
    if ((options.title ?? options.note) === undefined) {
      throw new CommandError('usage', 'Give --title, --note or both.');
    }
    const api = await connect();
    const sending = await api.post<SendingRecord>(['sendings', id, 'words'], wordsOf(options));
    output.result(
      sending,
      ...sendingLines(sending),
      'The inbox and later reminders say so. Messages that have gone stay as they are.',
    );
  });

  sendings
    .command('close')
    .description('tell the client now of the files of an upload that was cut off')
    .argument('<id>')
    .action(async (id: string) => {
      const api = await connect();
      const sending = await api.post<SendingRecord>(['sendings', id, 'close']);
      output.result(sending, `It is closed, with ${counted(sending.documents, 'document')}.`);
    });

  addProofCommand(sendings, 'sending', context);
}
