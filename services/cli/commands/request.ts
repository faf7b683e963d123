import { Option, type Command } from 'commander';
import type { Client } from '../../domain/directory/clients.ts';
import type { Reminding } from '../../domain/reminders/remind-now.ts';
import type { ItemState } from '../../domain/requests/items.ts';
import type { ItemRecord, RequestRecord } from '../../domain/requests/request-records.ts';
import { counted } from '../../platform/terminal/readable.ts';
import { repeated, requireOneOf } from '../arguments.ts';
import type { CommandContext } from '../context.ts';
import type { Wire } from '../office-api.ts';
import { addWordsOptions, wordsOf, type WordsOptions } from '../sending-words.ts';
import { oneLine, tellReminding } from './follow-up.ts';
import { addTemplateCommands } from './request-template.ts';

interface Checklist extends WordsOptions {
  item?: string[];
}

interface AskOptions extends Checklist {
  due: string;
  template?: string;
  all?: boolean;
}

type Request = Wire<RequestRecord>;

const ITEM_OPTION = [
  '--item <text>',
  "one thing to send, such as 'Bank statement'; repeatable",
  repeated,
] as const;

function itemLine({ id, name, state, nothing, files, reason }: ItemRecord): string {
  const answer =
    state === 'returned'
      ? reason
      : files > 0
        ? counted(files, 'file')
        : nothing && 'nothing this month';
  return `  ${id}  ${state.padEnd(9)}  ${name}${answer ? ` (${oneLine(answer)})` : ''}`;
}

const describe = ({ title, clientName, client, due, items }: Request): string[] => [
  `${title}, from ${clientName} (${client}), due ${due}`,
  ...items.map(itemLine),
];

function addAsking(request: Command, { connect, output }: CommandContext): void {
  const ask = request
    .command('ask')
    .description('ask clients for a checklist of files by a date')
    .argument('[client...]', 'their codes')
    .option('--all', 'every client that the key reaches')
    .requiredOption('--due <date>', "in the office's zone: 2027-01-31")
    .option('--template <name>', 'take the title, the note and the items from a saved template')
    .option(...ITEM_OPTION);
  addWordsOptions(ask).action(async (codes: string[], options: AskOptions) => {
    const { all, due, template, title, item: items } = options;
    requireOneOf({ '<client...>': codes.length > 0, '--all': all });
    const api = await connect();
    const clients = all
      ? (await Array.fromAsync(api.pages<Client>(['clients'], 'clients')))
          .flat()
          .map(({ code }) => code)
      : codes;
    const body = { clients, due, template, title, items, note: wordsOf(options).note };
    const answer = await api.post<{ round: string | null; asked: number; repeated: number }>(
      ['requests'],
      body,
    );
    output.result(
      answer,
      `Asked ${counted(answer.asked, 'client')}.`,
      ...(answer.repeated > 0
        ? [`Not asked again, as they have this very request: ${answer.repeated}.`]
        : []),
      ...(answer.round ? [`Follow them with: talon request list --round ${answer.round}`] : []),
    );
  });

  request
    .command('list')
    .description('list requests, newest first')
    .option('--client <code>', "only this client's")
    .option('--round <id>', 'only those that were made together')
    .addOption(
      new Option('--state <state>', 'with an item that the client owes, or one to check').choices([
        'owed',
        'answered',
      ]),
    )
    .action(async (query: Record<string, string>) => {
      const count = ({ items }: Request, ...states: ItemState[]): number =>
        items.filter(({ state }) => states.includes(state)).length;
      await output.list((await connect()).pages<RequestRecord>(['requests'], 'requests', query), {
        member: 'requests',
        columns: {
          ID: ({ id }) => id,
          CLIENT: ({ client }) => client,
          DUE: ({ due }) => due,
          OWED: (row) => count(row, 'asked', 'returned'),
          'TO CHECK': (row) => count(row, 'answered'),
          ACCEPTED: (row) => count(row, 'accepted'),
          TITLE: ({ title }) => title,
        },
        whenEmpty: 'No requests. Make one with: talon request ask',
      });
    });
}

function addSteps(request: Command, { connect, output }: CommandContext): void {
  const show = (record: Request): void => output.result(record, ...describe(record));
  request
    .command('show')
    .description('show a request, with the id and state of each item')
    .argument('<id>')
    .action(async (id: string) =>
      show(await (await connect()).get<RequestRecord>(['requests', id])),
    );
  request
    .command('accept')
    .description('accept an item')
    .argument('<item>')
    .action(async (id: string) =>
      show(await (await connect()).post<RequestRecord>(['request-items', id, 'accept'])),
    );
  request
    .command('return')
    .description('ask for an answered item again; the client reads the reason')
    .argument('<item>')
    .argument('<reason>')
    .action(async (id: string, reason: string) =>
      show(
        await (await connect()).post<RequestRecord>(['request-items', id, 'return'], { reason }),
      ),
    );
  request
    .command('remind')
    .description('remind the client of the unanswered items now')
    .argument('<id>')
    .action(async (id: string) =>
      tellReminding(output, await (await connect()).post<Reminding>(['requests', id, 'reminder'])),
    );
  request
    .command('cancel')
    .description("withdraw a request's unanswered items")
    .argument('<id>')
    .option('--round', "the id is a round's: withdraw them from all of its clients")
    .action(async (id: string, { round }: { round?: boolean }) => {
      const api = await connect();
      if (!round) return show(await api.post<RequestRecord>(['requests', id, 'cancel']));
      const answer = await api.post<{ items: number }>(['request-rounds', id, 'cancel']);
      output.result(answer, `Withdrew ${counted(answer.items, 'item')}.`);
    });
}

export function addRequestCommands(program: Command, context: CommandContext): void {
  const request = program
    .command('request')
    .description('ask clients for files, and accept or return their answers');
  addAsking(request, context);
  addSteps(request, context);
  addTemplateCommands(request, context);
}
