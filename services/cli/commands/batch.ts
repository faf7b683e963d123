import { Option, type Command } from 'commander';
import type { BatchRecord, TakenFile } from '../../domain/batches/batch-records.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { repeated } from '../arguments.ts';
import { batchWords, takenWords } from '../batch/batch-words.ts';
import type { SendOptions } from '../batch/send-folder.ts';
import type { CommandContext } from '../context.ts';
import { addCsvOptions } from '../csv-options.ts';
import type { Wire } from '../office-api.ts';
import { addWordsOptions } from '../sending-words.ts';
import { addBatchRuleCommands } from './batch-rule.ts';

interface Taken {
  taken: Wire<TakenFile>[];
}

export function addBatchCommands(program: Command, context: CommandContext): void {
  const { connect, output } = context;
  const batches = program.command('batch').description('send a folder of files to many clients');

  const send = batches
    .command('send')
    .description('send each file to the client that its subfolder or a pattern names')
    .argument('<folder>')
    .option('--dry-run', 'show what would go to whom, and change nothing')
    .option('--manifest <table>', 'a CSV or .xlsx table of files and codes, for some or all files')
    .option('--pattern <pattern>', "for this run, as '*/Act * {code}.pdf'; repeatable", repeated)
    .option('--answers <file>', 'take the answers from this file, and ask nothing')
    .addOption(
      new Option(
        '--write-answers <file>',
        'a dry run that writes its questions, for you to edit',
      ).implies({ dryRun: true }),
    )
    .option('--no-questions', 'ask nothing, even at a terminal')
    .option('--all', 'list every file, and not only groups')
    .option('--name <name>', "the batch's name for staff, in place of the folder's")
    .option(
      '--title-column <heading>',
      "the manifest's column of titles, if not 'Title for client'",
    )
    .option('--note-column <heading>', "the manifest's column of notes, if not 'Note for client'")
    .addOption(
      new Option('--changed <what>', 'for a name that the client has with other content')
        .choices(['hold', 'replace', 'add'])
        .default('hold'),
    )
    .option('--resend-recalled', 'send again files that were recalled');
  addCsvOptions(addWordsOptions(send)).action(async (folder: string, options: SendOptions) => {
    const { sendFolder } = await import('../batch/send-folder.ts');
    await sendFolder(context, folder, options);
  });

  batches
    .command('list')
    .description('list batches, newest first')
    .action(async () => {
      const api = await connect();
      await output.list(api.pages<BatchRecord>(['batches'], 'batches'), {
        member: 'batches',
        columns: {
          ID: ({ id }) => id,
          BEGUN: ({ createdAt }) => readableTime(createdAt),
          STATE: ({ state }) => state,
          FILES: ({ files }) => files,
          HELD: ({ held }) => held,
          NAME: ({ name }) => name,
        },
        whenEmpty: 'No batches yet. Try one with: talon batch send <folder> --dry-run',
      });
    });

  batches
    .command('show')
    .description('show what a batch sends to whom, what it held, and who has taken its files')
    .argument('<id>')
    .option('--all', 'list every held file, and not only groups')
    .action(async (id: string, options: { all?: true }) => {
      const { showBatch } = await import('../batch/show-batch.ts');
      await showBatch(context, id, options);
    });

  batches
    .command('undo')
    .description('throw away a batch that no client has seen yet')
    .argument('<id>')
    .action(async (id: string) => {
      const api = await connect();
      const batch = await api.post<BatchRecord>(['batches', id, 'undo']);
      output.result(batch, ...batchWords(batch));
    });

  batches
    .command('recall')
    .description("take a batch's documents back, and show who has already taken one")
    .argument('<id>')
    .action(async (id: string) => {
      const api = await connect();
      const batch = await api.post<BatchRecord & Taken>(['batches', id, 'recall']);
      output.result(
        batch,
        ...batchWords(batch),
        'Earlier versions that it replaced do not come back.',
        ...takenWords(batch.taken),
      );
    });

  addBatchRuleCommands(batches, context);
}
