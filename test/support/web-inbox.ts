import { Parser } from 'htmlparser2';
import type { Chat } from './chat.ts';
import { page, type Visit } from './visitor.ts';

export interface Form {
  action: string;
  fields: Record<string, string>;
  /** The text of its button. */
  label: string;
}

export function formsIn(markup: string): Form[] {
  const forms: Form[] = [];
  let inButton = false;
  new Parser({
    onopentag(tag, { action = '', name, value = '' }) {
      if (tag === 'form') forms.push({ action, fields: {}, label: '' });
      if (tag === 'input' && name) forms.at(-1)!.fields[name] = value;
      inButton ||= tag === 'button';
    },
    ontext: (text) => inButton && (forms.at(-1)!.label += text),
    onclosetag: (tag) => (inButton &&= tag !== 'button'),
  }).end(markup);
  return forms;
}

/** A browser without JavaScript. It keeps its cookies, and follows no redirect. */
export function createInboxVisitor(publicUrl: string) {
  const cookies = new Map<string, string>();
  const cookie = () => [...cookies].map((pair) => pair.join('=')).join('; ');

  async function request(address: string, options: Visit = {}) {
    const url = new URL(address, publicUrl).href;
    const answer = await page(url, {
      ...options,
      headers: { cookie: cookie(), ...options.headers },
    });
    for (const line of answer.headers['set-cookie'] ?? []) {
      const [name, value] = line.split(';')[0].split('=');
      if (value) cookies.set(name, value);
      else cookies.delete(name);
    }
    /** The first form whose button says this. */
    const form = (label: string): Form => {
      const found = formsIn(answer.text).find((each) => each.label.includes(label));
      if (!found)
        throw new Error(`No button says "${label}" in:\n${answer.text.split('<body>')[1]}`);
      return { ...found, action: new URL(found.action, url).href };
    };
    const location = answer.headers.location && new URL(answer.headers.location, url).href;
    return { ...answer, form, location };
  }

  const submit = (form: Pick<Form, 'action' | 'fields'>, typed = {}, headers = {}) =>
    request(form.action, {
      method: 'POST',
      headers: {
        'content-type': 'application/x-www-form-urlencoded',
        origin: publicUrl,
        ...headers,
      },
      body: String(new URLSearchParams({ ...form.fields, ...typed })),
    });

  return {
    cookies,
    open: (address = '/my', options?: Visit) => request(address, options),
    submit,
    isSignedIn: async () => (await request('/my')).text.includes('action="/my/sign-out"'),
  };
}

export type InboxVisitor = ReturnType<typeof createInboxVisitor>;

export async function askForSignInLink(chat: Chat, command = '/web'): Promise<string> {
  return (await chat.send(command)).messages.at(-1).reply_markup.inline_keyboard[0][0].url;
}

export async function signInFromBot(publicUrl: string, chat: Chat) {
  const visitor = createInboxVisitor(publicUrl);
  await visitor.submit({ action: await askForSignInLink(chat), fields: {} });
  return visitor;
}

/** As curl would post it: with no earlier request, no cookie and no Origin. */
export function postPin(url: string, pin: string, headers = {}) {
  return page(url, {
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded', ...headers },
    body: String(new URLSearchParams({ pin })),
  });
}

export async function signInByPass({ url, pin }: { url: string; pin: string }) {
  const visitor = createInboxVisitor(new URL(url).origin);
  const { status } = await visitor.submit({ action: url, fields: { pin } });
  if (status !== 303) throw new Error(`The PIN got ${status}`);
  return visitor;
}
