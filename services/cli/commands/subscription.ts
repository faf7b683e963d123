import type { Command } from 'commander';
import type {
  AttemptRecord,
  SubscriptionRecord,
} from '../../domain/subscriptions/subscription-records.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import { makerWords } from '../access-words.ts';
import { repeated } from '../arguments.ts';
import type { CommandContext } from '../context.ts';

const ID = ['<id>', 'from: talon subscription list'] as const;

export function addSubscriptionCommands(
  program: Command,
  { connect, output }: CommandContext,
): void {
  const subscriptions = program
    .command('subscription')
    .description("have the journal's events posted to another program, as Standard Webhooks");

  subscriptions
    .command('add')
    .description('subscribe a URL, and print its signing secret this once')
    .argument('<url>', 'an https address on the public internet')
    .option('--type <type>', 'only events of this type, such as sent; repeatable', repeated)
    .action(async (url: string, { type: types }: { type?: string[] }) => {
      const api = await connect();
      const made = await api.post<SubscriptionRecord & { secret: string }>(['subscriptions'], {
        url,
        types,
      });
      output.result(made, made.secret);
      output.warn(
        `Save this secret now: it is not shown again. The subscription's id is ${made.id}.`,
        'It gets what this API key may read, and ends when the key is revoked.',
      );
    });

  subscriptions
    .command('list')
    .description('list the subscriptions')
    .action(async () => {
      const api = await connect();
      await output.list(api.pages<SubscriptionRecord>(['subscriptions'], 'subscriptions'), {
        member: 'subscriptions',
        columns: {
          ID: ({ id }) => id,
          STATE: ({ state, disabledReason }) =>
            disabledReason ? `${state} (${disabledReason})` : state,
          WAITING: ({ waiting }) => waiting,
          'GIVEN UP': ({ givenUp }) => givenUp,
          HOST: ({ host }) => host,
          'MADE BY': ({ createdBy, createdByName }) => makerWords(createdBy, createdByName),
          TYPES: ({ types }) => types?.join(',') ?? 'all',
        },
        whenEmpty: 'No subscriptions. Add one with: talon subscription add <url>',
      });
    });

  subscriptions
    .command('attempts')
    .description("list a subscription's latest attempts, newest first")
    .argument(...ID)
    .action(async (id: string) => {
      const api = await connect();
      await output.list(api.pages<AttemptRecord>(['subscriptions', id, 'attempts'], 'attempts'), {
        member: 'attempts',
        columns: {
          AT: ({ at }) => readableTime(at),
          EVENT: ({ event }) => event,
          OUTCOME: ({ outcome }) => outcome,
          STATUS: ({ status }) => status,
          MS: ({ durationMs }) => durationMs,
          TYPE: ({ type }) => type,
        },
        whenEmpty: 'No attempts yet.',
      });
    });

  subscriptions
    .command('retry')
    .description('enable a subscription, and send now what has failed or was given up')
    .argument(...ID)
    .action(async (id: string) => {
      const api = await connect();
      const retried = await api.post<SubscriptionRecord>(['subscriptions', id, 'retry']);
      output.result(retried, `It is ${retried.state}. Events in its queue: ${retried.waiting}.`);
    });

  subscriptions
    .command('remove')
    .description('delete a subscription, with its queue and its log')
    .argument(...ID)
    .action(async (id: string) => {
      const api = await connect();
      await api.delete(['subscriptions', id]);
      output.result({ id, removed: true }, `Subscription ${id} is deleted.`);
    });
}
