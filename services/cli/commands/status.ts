import type { Command } from 'commander';
import type { Status, StatusPart } from '../../domain/status.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { CommandContext } from '../context.ts';

const MARKS = { ok: 'ok', wrong: 'WRONG', unknown: '?' };

const part = (name: string, state: StatusPart['state'], text: string): StatusPart => ({
  name,
  state,
  text,
});

/** No key can be checked without Postgres, yet who gave the refusal tells how far things work. */
async function partsOfOutage(error: unknown): Promise<StatusPart[]> {
  if (!(error instanceof CommandError)) throw error;
  if (error.kind === 'no-answer') {
    const advice = `${error.advice} On the server, run: docker ps --all --filter name=talon-`;
    return [part('services', 'wrong', `${error.message} ${advice}`)];
  }
  if (error.kind !== 'unavailable') throw error;
  const { DATABASE_DOWN } = await import('../../office/problems.ts');
  if (error.message === DATABASE_DOWN) {
    const impact = 'It does not answer, so no link opens and the bot is silent.';
    const advice =
      'If it is outside, check its own server. Otherwise read: docker logs talon-postgres';
    return [
      part('services', 'unknown', 'nginx and the office answer.'),
      part('postgres', 'wrong', `${impact} ${advice}`),
    ];
  }
  const found =
    'nginx answers, but the office does not, so staff can send nothing. Links do not need it. ' +
    'It cannot start without Postgres. Read: docker logs talon-office';
  return [part('services', 'wrong', found)];
}

function linesOf({ ok, parts }: Status): string[] {
  const wrong = parts.filter(({ state }) => state === 'wrong').length;
  const verdict = wrong > 0 ? 'Something is wrong.' : 'Not everything is known yet.';
  return [
    ...parts.map(({ name, state, text }) => `${MARKS[state].padEnd(6)}${name.padEnd(13)}${text}`),
    '',
    ok ? 'All is well.' : verdict,
  ];
}

export function addStatusCommands(program: Command, { connect, output }: CommandContext): void {
  program
    .command('status')
    .description('tell how each part is; exits with 1 unless all is well')
    .action(async () => {
      const api = await connect();
      const status = await api.get<Status>(['status']).catch(async (error: unknown) => {
        const rest = part('the rest', 'unknown', 'It cannot be seen until that is mended.');
        return { ok: false, parts: [...(await partsOfOutage(error)), rest] };
      });
      output.result(status, ...linesOf(status));
      if (!status.ok) process.exitCode = 1;
    });

  program
    .command('alert')
    .description('the route to on-call')
    .command('test')
    .description('send on-call a test alert, and wait until Telegram has taken it')
    .action(async () => {
      const api = await connect();
      const result = await api.post<object>(['alerts', 'test']);
      output.result(result, 'Telegram took the test alert. Check that on-call sees it.');
    });
}
