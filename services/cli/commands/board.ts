import { Option, type Command } from 'commander';
import type { BoardRow } from '../../domain/board/read-board.ts';
import type { SendingRow } from '../../domain/board/read-sending-board.ts';
import { sendingName, tallyWords } from '../../domain/board/tally-wording.ts';
import { contactWords } from '../../domain/directory/contact-changes.ts';
import type { Call } from '../../domain/reminders/call-list.ts';
import type { CallNote } from '../../domain/reminders/call-notes.ts';
import { CALL_REASON_WORDING } from '../../domain/reminders/call-wording.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';
import { findOptionalMemberId, RESPONSIBLE_FILTER } from '../find-member.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { saveFile } from '../save-file.ts';
import { oneLine } from './follow-up.ts';

type Filter = Partial<
  Record<
    'client' | 'batch' | 'sending' | 'responsible' | 'stage' | 'from' | 'to',
    string | undefined
  >
>;

async function exportBoard(api: OfficeApi, filter: Filter, file: string): Promise<void> {
  const { boardExport } = await import('../../domain/board/board-export.ts');
  const { timeZone } = await api.get<{ timeZone: string }>(['board'], { ...filter, limit: '1' });
  const pages = api.pages<BoardRow>(['board'], 'documents', filter);
  const parts = boardExport(pages, { language: 'en', timeZone });
  await saveFile(file, (write) => write(parts));
}

interface Called {
  lastCall: Wire<CallNote> | null;
}

const lastCallWords = ({ lastCall }: Called): string | null =>
  lastCall && `${readableTime(lastCall.at)} ${oneLine(lastCall.note)}`;

function listSendings(
  api: OfficeApi,
  output: CommandContext['output'],
  query: Filter & { order?: string },
  whenEmpty: string,
): Promise<void> {
  return output.list(api.pages<SendingRow & Called>(['board', 'sendings'], 'sendings', query), {
    member: 'sendings',
    columns: {
      SENDING: ({ id }) => id,
      CLIENT: ({ client }) => client,
      SENT: ({ createdAt }) => readableTime(createdAt),
      COLLECTED: (row) => tallyWords(row, 'en'),
      STAGE: ({ stage }) => stage,
      OBSTACLE: (row) => (row.invitationRefused ? 'invitation-refused' : row.obstacle),
      'PUT OFF UNTIL': ({ putOffUntil }) => putOffUntil,
      TITLE: (row) => sendingName(row, 'en'),
      'LAST CALL': lastCallWords,
    },
    whenEmpty,
  });
}

type BoardOptions = Filter & { export?: string; bySending?: true };

export function addBoardCommands(program: Command, { connect, output }: CommandContext): void {
  program
    .command('board')
    .description("list documents with each one's stage, newest first")
    .option('--client <code>', "only this client's")
    .option('--batch <id>', "only this batch's")
    .option('--sending <id>', "only this sending's")
    .option(...RESPONSIBLE_FILTER)
    .option(
      '--stage <stage>',
      'only at this stage; "outstanding" is every stage before paper, "behind" is what `talon behind` counts, "stuck" is what `talon calls` counts',
    )
    .option('--from <date>', "added on this date or later, in the office's zone: 2027-01-31")
    .option('--to <date>', 'added on this date or earlier')
    .option('--export <file>', 'write a spreadsheet (CSV) instead')
    .addOption(new Option('--by-sending', 'list sendings instead').conflicts('export'))
    .action(async ({ export: file, bySending, ...given }: BoardOptions) => {
      const api = await connect();
      const filter = { ...given, responsible: await findOptionalMemberId(api, given.responsible) };
      if (bySending) return listSendings(api, output, filter, 'No sendings match.');
      if (file) {
        await exportBoard(api, filter, file);
        return output.result({ file }, `The board is in ${file}.`);
      }
      const { standingNotes } = await import('../../domain/board/standing.ts');
      await output.list(api.pages<BoardRow>(['board'], 'documents', filter), {
        member: 'documents',
        columns: {
          ID: ({ id }) => id,
          CLIENT: ({ client }) => client,
          STAGE: ({ stage }) => (stage === 'spent' ? 'spent (transfer unfinished)' : stage),
          SINCE: ({ stageAt }) => readableTime(stageAt),
          OBSTACLE: ({ obstacle, exhausted }) => obstacle ?? (exhausted ? 'exhausted' : null),
          NAME: ({ name }) => name,
          NOTES: (row) => standingNotes(row, 'en').join('. ') || null,
        },
        whenEmpty: 'No documents match.',
      });
    });

  program
    .command('behind')
    .description('list the sendings that clients have yet to collect, oldest first')
    .option(...RESPONSIBLE_FILTER)
    .action(async (options: { responsible?: string }) => {
      const api = await connect();
      const responsible = await findOptionalMemberId(api, options.responsible);
      const query = { responsible, stage: 'behind', order: 'oldest' };
      await listSendings(api, output, query, 'Nobody is behind.');
    });

  program
    .command('calls')
    .description('list the clients whose documents will not reach them without a call')
    .option(...RESPONSIBLE_FILTER)
    .action(async (options: { responsible?: string }) => {
      const api = await connect();
      const responsible = await findOptionalMemberId(api, options.responsible);
      await output.list(api.pages<Call & Called>(['calls'], 'calls', { responsible }), {
        member: 'calls',
        columns: {
          CLIENT: ({ client }) => client,
          DOCUMENTS: ({ documents }) => documents,
          SINCE: ({ oldestAt }) => readableTime(oldestAt),
          WHY: ({ reasons }) => reasons.map((reason) => CALL_REASON_WORDING.en[reason]).join('; '),
          NAME: ({ clientName }) => clientName,
          RESPONSIBLE: ({ responsible }) => responsible?.name,
          CONTACTS: ({ contacts }) => contacts?.map(contactWords).join('; ') || null,
          SENDINGS: ({ sendings }) =>
            sendings
              .map((each) => `${sendingName(each, 'en')} (${tallyWords(each, 'en')})`)
              .join('; '),
          'LAST CALL': lastCallWords,
        },
        whenEmpty: 'There is nobody to call.',
      });
    });
}
