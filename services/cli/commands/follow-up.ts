import type { Command } from 'commander';
import type { CallNote } from '../../domain/reminders/call-notes.ts';
import type { PutOff } from '../../domain/reminders/put-offs.ts';
import type { Reminding } from '../../domain/reminders/remind-now.ts';
import { REMINDING_WORDING } from '../../domain/reminders/reminding-wording.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { Output } from '../../platform/terminal/output.ts';
import { counted, readableTime } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';

export const oneLine = (note: string): string => note.replaceAll('\n', ' ');

export function tellReminding(output: Output, answer: Reminding): void {
  const { outcome } = answer;
  const words = REMINDING_WORDING.en[outcome];
  if (outcome === 'unreachable' || outcome === 'put-off' || outcome === 'paused') {
    throw new CommandError(outcome, words);
  }
  output.result(answer, words);
}

function addClientSteps(followUp: Command, { connect, output }: CommandContext): void {
  followUp
    .command('note')
    .description('note a call to a client')
    .argument('<client>')
    .argument('<text>')
    .action(async (code: string, note: string) => {
      const api = await connect();
      output.result(await api.post<CallNote>(['clients', code, 'calls'], { note }), 'Noted.');
    });

  followUp
    .command('notes')
    .description('list the noted calls to a client, newest first')
    .argument('<client>')
    .action(async (code: string) => {
      const api = await connect();
      await output.list(api.pages<CallNote>(['clients', code, 'calls'], 'calls'), {
        member: 'calls',
        columns: {
          WHEN: ({ at }) => readableTime(at),
          BY: ({ by, byName }) => byName ?? by,
          NOTE: ({ note }) => oneLine(note),
        },
        whenEmpty: 'No call has been noted.',
      });
    });

  followUp
    .command('put-off')
    .description('stop reminding a client, and keep it off the call list, until a date')
    .argument('<client>')
    .argument('<date>', "in the office's zone: 2027-01-31")
    .action(async (code: string, until: string) => {
      const api = await connect();
      const putOff = await api.post<PutOff>(['clients', code, 'put-off'], { until });
      output.result(putOff, `${putOff.clientName} is put off until ${putOff.until}.`);
    });

  followUp
    .command('undo-put-off')
    .description("end a client's put-off now")
    .argument('<client>')
    .action(async (client: string) => {
      await (await connect()).delete(['clients', client, 'put-off']);
      output.result({ client, until: null }, 'The client is not put off.');
    });

  followUp
    .command('put-offs')
    .description('list the clients that are put off')
    .action(async () => {
      const api = await connect();
      await output.list(api.pages<PutOff>(['put-offs'], 'putOffs'), {
        member: 'putOffs',
        columns: {
          CLIENT: ({ client }) => client,
          UNTIL: ({ until }) => until,
          NAME: ({ clientName }) => clientName,
        },
        whenEmpty: 'Nobody is put off.',
      });
    });
}

function addSendingSteps(followUp: Command, { connect, output }: CommandContext): void {
  followUp
    .command('remind')
    .description("remind a client of a sending's outstanding documents now, whatever the hour")
    .argument('<sending>')
    .action(async (id: string) => {
      const api = await connect();
      tellReminding(output, await api.post<Reminding>(['sendings', id, 'reminder']));
    });

  followUp
    .command('paper')
    .description("state that a sending's outstanding documents were handed over on paper")
    .argument('<sending>')
    .action(async (id: string) => {
      const api = await connect();
      const marked = await api.post<{ documents: number }>(['sendings', id, 'paper']);
      output.result(marked, `Marked as on paper: ${counted(marked.documents, 'document')}.`);
    });

  followUp
    .command('undo-paper')
    .description('withdraw that statement')
    .argument('<sending>')
    .action(async (id: string) => {
      await (await connect()).delete(['sendings', id, 'paper']);
      output.result({ id, onPaper: 0 }, 'None of its documents is marked as on paper.');
    });
}

export function addFollowUpCommands(program: Command, context: CommandContext): void {
  const followUp = program
    .command('follow-up')
    .description('note a call, put a client off, remind now, or mark a sending as given on paper');
  addClientSteps(followUp, context);
  addSendingSteps(followUp, context);
}
