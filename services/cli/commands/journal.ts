import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { JournalEvent } from '../../domain/journal/read-journal.ts';
import type { JournalRun } from '../../domain/proofs/journal-runs.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';
import { eventWords } from '../event-words.ts';
import type { OfficeApi, Wire } from '../office-api.ts';

const FOLLOW_EVERY_MS = 1_000;
const RUN_POLL_MS = 250;
const RUN_DEADLINE_MINUTES = 10;

type Filter = Partial<Record<'document' | 'client' | 'type' | 'after', string>>;

async function* follow(api: OfficeApi, filter: Filter): AsyncGenerator<Wire<JournalEvent>[]> {
  type Page = { events: Wire<JournalEvent>[]; next: string | null; cursor: string };
  for (let { after } = filter; ;) {
    const page = await api.get<Page>(['journal'], { ...filter, after, limit: '1000' });
    yield page.events;
    after = page.cursor;
    if (page.next === null) await sleep(FOLLOW_EVERY_MS);
  }
}

async function askKeeper(api: OfficeApi, kind: JournalRun['kind']): Promise<Wire<JournalRun>> {
  const deadline = Date.now() + RUN_DEADLINE_MINUTES * 60_000;
  const advice = 'On the server, read: docker logs talon-keeper';
  let run = await api.post<JournalRun>(['journal', 'runs'], { kind });
  while (run.endedAt === null) {
    if (Date.now() > deadline) {
      const found = `The keeper has not done it within ${RUN_DEADLINE_MINUTES} minutes.`;
      throw new CommandError('no-keeper', found, advice);
    }
    await sleep(RUN_POLL_MS);
    run = await api.get<JournalRun>(['journal', 'runs', String(run.id)]);
  }
  if (run.failure === null) return run;
  const runbook = kind === 'check' ? 'JournalAltered' : 'JournalUnwitnessed';
  throw new CommandError(`${kind}-failed`, run.failure, `See rules/runbooks/${runbook}.md.`);
}

export function addJournalCommand(program: Command, { connect, output }: CommandContext): void {
  const journal = program
    .command('journal')
    .description('read what happened, oldest first')
    .option('--document <id>', 'only about this document')
    .option('--client <code>', 'only about this client')
    .option('--type <type>', 'only events of this type, such as sent')
    .option('--after <id>', 'only events after the one with this id')
    .option('--follow', 'go on with new events until Ctrl-C; with --json, one to a line')
    .allowExcessArguments(false)
    .action(async ({ follow: follows, ...filter }: Filter & { follow?: true }) => {
      const api = await connect();
      if (follows && program.opts().json) {
        for await (const events of follow(api, filter))
          events.forEach((each) => output.result(each));
      }
      const pages = follows
        ? follow(api, filter)
        : api.pages<JournalEvent>(['journal'], 'events', filter);
      await output.list(pages, {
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

  journal
    .command('check')
    .description('compare every event with the seal now')
    .action(async () => {
      const run = await askKeeper(await connect(), 'check');
      output.result(run, `All ${run.size} events are as they were sealed.`);
    });

  journal
    .command('witness')
    .description('send a checkpoint to the on-call chat, and to the time-stamp authority, now')
    .action(async () => {
      const run = await askKeeper(await connect(), 'witness');
      const stamped = run.isStamped ? 'It has a time stamp.' : 'No time-stamp authority is set.';
      output.result(
        run,
        `The checkpoint of ${run.size} events is on its way to on-call. ${stamped}`,
      );
    });
}
