import type { ProblemKind } from '../office/problems.ts';
import { CommandError } from '../platform/terminal/command-error.ts';

const ADVICE: Record<string, string | undefined> = {
  unauthorized: 'Check TALON_API_KEY. An admin makes a new key with: talon key create <name>',
  forbidden: 'Ask an admin to do it, or for a key that may: talon key create <name> --role <role>',
  'unknown-client':
    'See the codes with: talon client list. Add one with: talon client add <code> <name>',
  'unknown-account': "See the client's accounts with: talon account list <client>",
  'unknown-document': 'See the ids with: talon document list',
  'unknown-sending': 'See the ids with: talon sending list',
  'other-accounts': 'Change whom it is for with: talon document accounts <id> <account...>',
  'signature-accounts':
    "A signature takes its file's accounts. Change those with: talon document accounts <file's id> <account...>",
  'unknown-batch': 'See the ids with: talon batch list',
  'unknown-staff': 'See the ids with: talon staff list',
  'unknown-subscription': 'See the ids with: talon subscription list',
  'unknown-key': 'See the ids with: talon key list',
  'unknown-invitation': 'See the ids with: talon invitation list --expired',
  'not-granted': 'Run the command again, to choose among its present grants.',
  'not-own-batch': 'See their ids with: talon board --batch <id>',
  'code-taken': 'Choose another code. See those in use with: talon client list',
  'journal-altered': 'Have an admin type: talon journal check',
  'webhook-not-set': 'The bot keeps trying. See how far it is with: talon webhook show',
  'alert-not-delivered': 'On the server, read: docker logs talon-alertmanager',
  'last-admin-key': 'Make another first with: talon key create <name> --role admin',
} satisfies Partial<Record<ProblemKind, string>>;

/** For a lookup that a command can do without, since a send-only key may make none. */
export function unlessForbidden(error: unknown): undefined {
  if (error instanceof CommandError && error.kind === 'forbidden') return undefined;
  throw error;
}

export const CHECK_URL =
  'Check that TALON_URL is the address that clients open, and that Talon runs.';

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** An answer that is not the one hoped for: the API's own problem, or a stranger's page. */
export function refusalError(status: number, body: unknown, origin: string): CommandError {
  if (status >= 300 && status < 400) {
    const found = `${origin} answered ${status}, a redirect, which the key does not follow.`;
    return new CommandError('not-talon', found, CHECK_URL);
  }
  const { type, detail, title } = isRecord(body) ? body : {};
  const told = detail ?? title;
  if (typeof told !== 'string') {
    const found = `${origin} answered ${status}, and not as Talon's API does.`;
    return new CommandError('not-talon', found, CHECK_URL);
  }
  const kind = /^urn:talon:problem:([a-z-]+)$/.exec(String(type))?.[1] ?? `http-${status}`;
  return new CommandError(kind, told, ADVICE[kind]);
}

export function transportError(error: Error, origin: string): CommandError {
  const advice = /certificate/i.test(error.message)
    ? 'For a self-signed certificate, set NODE_EXTRA_CA_CERTS to its file.'
    : CHECK_URL;
  const cause = error.message || String(Reflect.get(error, 'code'));
  return new CommandError('no-answer', `No answer from ${origin}: ${cause}.`, advice);
}
