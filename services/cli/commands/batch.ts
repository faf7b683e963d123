import { Option, type Command } from 'commander';
import type { BatchRecord, TakenFile } from '../../domain/batches/batch-records.ts';
import { batchWords, takenWords } from '../batch/batch-words.ts';
import type { SendOptions } from '../batch/send-folder.ts';
import type { CommandContext } from '../context.ts';
import { addCsvOptions } from '../csv-options.ts';
import type { Wire } from '../office-api.ts';
import { readableTime } from '../readable.ts';

interface Taken {
  taken: Wire<TakenFile>[];
}

export function addBatchCommands(program: Command, context: CommandContext): void {
  const { connect, output } = context;
  const batches = program.command('batch').description('send a folder of files to many clients');

  const send = batches
    .command('send')
    .description("send each file to the client whose code is in its name or its subfolder's")
    .argument('<folder>')
    .option('--dry-run', 'show what would go to whom, and change nothing')
    .option('--manifest <csv>', 'a table of files and codes, which says whose each file is')
    .option('--name <name>', "the batch's name for staff, in place of the folder's")
    .addOption(
      new Option('--changed <what>', 'for a name that the client has with other content')
        .choices(['hold', 'replace', 'add'])
        .default('hold'),
    )
    .option('--resend-recalled', 'send again files that were recalled');
  addCsvOptions(send).action(async (folder: string, options: SendOptions) => {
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
    .description('show a batch, and who has taken its files')
    .argument('<id>')
    .action(async (id: string) => {
      const api = await connect();
      const batch = await api.get<BatchRecord>(['batches', id]);
      const { taken } = await api.get<Taken>(['batches', id, 'taken']);
      output.result({ ...batch, taken }, ...batchWords(batch), ...takenWords(taken));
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
      output.result(batch, ...batchWords(batch), ...takenWords(batch.taken));
    });
}
