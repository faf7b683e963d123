import { sql, type QuerySqlToken } from 'slonik';
import { call, postJson } from '../support/api.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

/** The simulator's controls, and the bot's counters. */
export function controls(stack: Stack) {
  const url = (path: string) => stack.simulatorUrl + path;
  return {
    post: async (path: string, json: object = {}) => (await postJson(url(path), json)).body,
    fault: (fault: object) => postJson(url('/faults'), fault),
    clearFaults: () => call(url('/faults'), { method: 'DELETE' }),
    calls: async (query = ''): Promise<any[]> => (await call(url(`/calls?${query}`))).body,
    /** NaN if the series does not exist. */
    async metric(series: string) {
      const lines = (await stack.metrics('bot')).split('\n');
      return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
    },
  };
}

export const buttons = (message: any): any[] => message.reply_markup?.inline_keyboard.flat() ?? [];

export const dataOf = (message: any, label: RegExp): string =>
  buttons(message).find(({ text }) => label.test(text)).callback_data;

/** Taps a button by its label, and gives what its message becomes. */
export async function press(chat: ReturnType<Stack['chat']>, message: any, label: RegExp) {
  await chat.tap(message.message_id, dataOf(message, label));
  return (await chat.messages()).find(({ message_id }) => message_id === message.message_id);
}

export const documentIds = (message: any): string[] =>
  buttons(message).flatMap(({ callback_data }) => /^doc:(.+)/.exec(callback_data)?.[1] ?? []);

export async function invite(stack: Stack, code: string, name = `Company ${code}`) {
  await stack.api.post('/clients', { code, name });
  return (await stack.api.post(`/clients/${code}/invitations`)).body;
}

/** The bot's answer to a text. */
export async function ask(chat: ReturnType<Stack['chat']>, text: string, extra = {}) {
  return (await chat.send(text, extra)).messages.at(-1);
}

export async function upload(stack: Stack, code: string, name: string): Promise<string> {
  const { status, body } = await stack.api.upload(code, name, Buffer.alloc(1500, 1));
  if (status !== 201) throw new Error(JSON.stringify(body));
  return body.id;
}

export async function accountsOf(stack: Stack, code: string): Promise<number[]> {
  const { accounts } = (await stack.api.get(`/clients/${code}/accounts`)).body;
  return accounts.map(({ account }) => account);
}

export function allSettled({ database }: Stack) {
  const owed = sql.unsafe`
    select from notices where settled_at is null
    union all select from link_reviews where due_at <= now() and not exists (select from pause)
  `;
  return waitFor(async () => !(await database.exists(owed)), 'the notices');
}

/** Makes a change of rights once the bot, set going by `act`, has done all but commit. */
export async function beforeCommit<T>(
  { database }: Stack,
  act: () => Promise<T>,
  change: QuerySqlToken,
) {
  const waiting = sql.unsafe`select from pg_locks where locktype = 'advisory' and not granted`;
  const { answer } = await database.transaction(async (tx) => {
    await tx.query(sql.unsafe`select lock_access(true)`);
    const answer = act();
    await waitFor(() => tx.exists(waiting), 'the bot to reach its commit');
    await tx.query(change);
    return { answer };
  });
  return answer;
}

/** Notices would come between a test's question and the bot's answer. */
export const NO_NOTICES = { notices: { quietFor: '1h', waitAtMost: '1h' } };
