import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Diagnosis } from '../../../infra/host/diagnosis/diagnose.ts';
import { hostPaths } from '../../../infra/host/host.ts';
import type { Status, StatusPart } from '../../domain/status.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { CommandContext } from '../context.ts';

const MARKS = { ok: 'ok', wrong: 'WRONG', unknown: '?' };
const [MARK_WIDTH, NAME_WIDTH] = [6, 13];
/** The office gives its own sources 4 s. One that hangs is a finding, and not worth minutes. */
const SILENCE_MS = 20_000;

/** `next` comes only from the host. */
type Report = Status & { next?: string };

const part = (name: string, state: StatusPart['state'], text: string): StatusPart => ({
  name,
  state,
  text,
});

/** No key can be checked without Postgres, yet who gave the refusal tells how far things work. */
async function partsOfOutage(error: CommandError, isOnHost: boolean): Promise<StatusPart[]> {
  if (error.kind !== 'unavailable') {
    const advice = `${error.advice} On the server, run talon status as root: it sees more there.`;
    return [part('services', 'wrong', isOnHost ? error.message : `${error.message} ${advice}`)];
  }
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

async function askHost(
  env: NodeJS.ProcessEnv,
  isReachable: boolean,
): Promise<Diagnosis | undefined> {
  if (!existsSync(hostPaths('').stackConfig)) return undefined;
  const { thisHost } = await import('../../../infra/host/this-host.ts');
  const { diagnose } = await import('../../../infra/host/diagnosis/diagnose.ts');
  return diagnose(thisHost(env), env.TALON_URL?.trim(), { isReachable });
}

/** The office's answer, with what the host sees whenever a service, or the office itself, is down. */
export async function gatherStatus(
  answer: Promise<Status>,
  diagnose: (isReachable: boolean) => Promise<Diagnosis | undefined>,
): Promise<Report> {
  let status: Status;
  try {
    status = await answer;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    if (!['no-answer', 'unavailable', 'not-talon'].includes(error.kind)) throw error;
    const seen = await diagnose(error.kind === 'unavailable');
    // Away from the host, a stranger's answer is most likely a wrong TALON_URL.
    if (!seen && error.kind === 'not-talon') throw error;
    const rest = part('the rest', 'unknown', 'It cannot be seen until that is mended.');
    const parts = [...(await partsOfOutage(error, Boolean(seen))), ...(seen?.parts ?? []), rest];
    return { ok: false, parts, next: seen?.next };
  }
  const isDown = status.parts.some(({ name, state }) => name === 'services' && state === 'wrong');
  const seen = isDown ? await diagnose(true) : undefined;
  if (!seen) return status;
  const added = seen.parts.filter(({ name }) => !status.parts.some((told) => told.name === name));
  return { ...status, parts: [...status.parts, ...added], next: seen.next };
}

function verdictOf({ ok, parts }: Status): string {
  if (parts.some(({ state }) => state === 'wrong')) return 'Something is wrong.';
  if (!ok) return 'Not everything is known yet.';
  const isAtRisk = parts.some(({ warning }) => warning);
  return isAtRisk ? 'Talon works, but the lines marked WARN put it at risk.' : 'All is well.';
}

export function linesOf(report: Report): string[] {
  return [
    ...report.parts.flatMap(({ name, state, warning, text, log = [] }) => [
      (warning ? 'WARN' : MARKS[state]).padEnd(MARK_WIDTH) + name.padEnd(NAME_WIDTH) + text,
      ...log.map((line) => `${' '.repeat(MARK_WIDTH + NAME_WIDTH)}| ${line}`),
    ]),
    '',
    verdictOf(report),
    ...(report.next ? [`Next: ${report.next}`] : []),
  ];
}

export function addStatusCommands(
  program: Command,
  { connect, output }: CommandContext,
  env: NodeJS.ProcessEnv,
): void {
  program
    .command('status')
    .description('tell how each part is; exits with 1 unless every part works')
    .action(async () => {
      const api = await connect();
      const answer = api.get<Status>(['status'], {}, { silenceMs: SILENCE_MS });
      const report = await gatherStatus(answer, (isReachable) => askHost(env, isReachable));
      output.result(report, ...linesOf(report));
      if (!report.ok) process.exitCode = 1;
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
