import { call, postJson } from '../support/api.ts';
import type { Stack } from '../support/stack.ts';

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

/** Notices would come between a test's question and the bot's answer. */
export const NO_NOTICES = { notices: { quietFor: '1h', waitAtMost: '1h' } };
