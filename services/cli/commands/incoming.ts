import type { Command } from 'commander';
import { portableName } from '../../domain/documents/archive-name.ts';
import type { IncomingRecord } from '../../domain/incoming/incoming-records.ts';
import { SCAN_WORDING } from '../../domain/incoming/scan-wording.ts';
import { counted, readableSize, readableTime } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';
import type { Wire } from '../office-api.ts';

interface Selection {
  client?: string;
  request?: string;
  new?: boolean;
}

const queryOf = ({
  client,
  request,
  new: isNew,
}: Selection): Record<string, string | undefined> => ({
  client,
  request,
  state: isNew ? 'new' : undefined,
});

const selecting = (command: Command): Command =>
  command
    .option('--client <code>', "only this client's")
    .option('--request <id>', 'only the answers to this request')
    .option('--new', 'only those that are not marked done');

const stateOf = ({ doneAt, openedAt }: Wire<IncomingRecord>): string =>
  doneAt ? 'done' : openedAt ? 'opened' : 'new';

export function addIncomingCommands(program: Command, { connect, output }: CommandContext): void {
  const incoming = program
    .command('incoming')
    .description('list, fetch and settle the files that clients have sent');

  selecting(incoming.command('list').description('list them, newest first')).action(
    async (options: Selection) => {
      const api = await connect();
      await output.list(api.pages<IncomingRecord>(['incoming'], 'files', queryOf(options)), {
        member: 'files',
        columns: {
          ID: ({ id }) => id,
          CLIENT: ({ client }) => client,
          RECEIVED: ({ receivedAt }) => readableTime(receivedAt),
          STATE: stateOf,
          SCAN: ({ scan }) => scan,
          SIZE: ({ size }) => readableSize(size),
          NAME: ({ name }) => name,
        },
        whenEmpty: 'No files. Ask clients for some with: talon request ask',
      });
    },
  );

  incoming
    .command('get')
    .description('save one file')
    .argument('<id>')
    .argument('[file]', 'where to save it; by default under its own name, in this folder')
    .action(async (id: string, given?: string) => {
      const [api, { saveIncoming }] = await Promise.all([
        connect(),
        import('../incoming/save-incoming.ts'),
      ]);
      const file = await api.get<IncomingRecord>(['incoming', id]);
      const path = given ?? portableName(file.name);
      await saveIncoming(api, file, path);
      output.result({ id, path }, `Saved ${path}. ${SCAN_WORDING.en[file.scan]}.`);
    });

  selecting(
    incoming
      .command('pull')
      .description('keep a folder for each client up to date; safe to run again')
      .argument('<dir>'),
  ).action(async (dir: string, options: Selection) => {
    const [api, { pullIncoming }] = await Promise.all([connect(), import('../incoming/pull.ts')]);
    const pulled = await pullIncoming(api, dir, queryOf(options));
    const { saved, kept, held, failures } = pulled;
    output.result(
      pulled,
      ...saved.map(({ path }) => path).sort(),
      `Saved ${counted(saved.length, 'file')}. Pulled before: ${kept}.`,
    );
    for (const { client, name, scan } of held)
      output.warn(`Held: ${client}: ${name}. ${SCAN_WORDING.en[scan]}.`);
    for (const { name, message } of failures) output.warn(`talon: ${name}: ${message}`);
    if (failures.length > 0) process.exitCode = 1;
  });

  incoming
    .command('done')
    .description('mark files as dealt with')
    .argument('<id...>')
    .option('--undo', 'take the mark off again')
    .action(async (ids: string[], { undo }: { undo?: boolean }) => {
      const api = await connect();
      const answer = await api.post<{ files: number }>(['incoming', undo ? 'undone' : 'done'], {
        ids,
      });
      output.result(
        answer,
        `Marked as ${undo ? 'new' : 'done'}: ${counted(answer.files, 'file')}.`,
      );
    });

  incoming
    .command('release')
    .description('let staff download a file that the scanner has not passed')
    .argument('<id>')
    .action(async (id: string) => {
      const file = await (await connect()).post<IncomingRecord>(['incoming', id, 'release']);
      output.result(file, `${file.name}: ${SCAN_WORDING.en[file.scan]}.`);
    });

  incoming
    .command('delete')
    .description('delete a file for good')
    .argument('<id>')
    .action(async (id: string) => {
      await (await connect()).delete(['incoming', id]);
      output.result(
        { id, deleted: true },
        'Deleted. Backups keep their copies until they age out.',
      );
    });
}
