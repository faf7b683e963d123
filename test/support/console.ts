import type { Browser, BrowserContextOptions } from 'playwright-core';
import { call } from './api.ts';
import type { Stack } from './stack.ts';

type Site = Pick<Stack, 'api' | 'publicUrl'>;

/** A new staff member, with no Telegram account, and their unused sign-in link. */
export async function offerSignIn({ api }: Site, role: string, name = `Test ${role}`) {
  const { staff } = (await api.post('/staff/invitations', { name, role })).body;
  const link = await api.post(`/staff/${staff.id}/sign-in-links`);
  if (link.status !== 201) throw new Error(JSON.stringify(link.body));
  return { staff, url: link.body.url as string };
}

/** A new member, signed in. Paths are those below `/console`; redirects are not followed. */
export async function signIn(stack: Site, role = 'admin', name?: string) {
  const { staff, url } = await offerSignIn(stack, role, name);
  const origin = stack.publicUrl;
  const entered = await call(url, { method: 'POST', headers: { origin }, redirect: 'manual' });
  const cookie = entered.headers.getSetCookie()[0]!.split(';')[0]!;
  const request = (path: string, init: RequestInit = {}) =>
    call(`${origin}/console${path}`, {
      redirect: 'manual',
      ...init,
      headers: { cookie, ...(init.method === 'POST' && { origin }), ...init.headers },
    });
  const token = /name="token" value="([^"]+)"/.exec((await request('')).body)![1]!;
  const post = (path: string, fields: Record<string, string> = {}) =>
    request(path, { method: 'POST', body: new URLSearchParams({ token, ...fields }) });
  return {
    staff,
    cookie,
    token,
    request,
    get: (path: string) => request(path),
    post,
    /** Posts a form that must lead to another page, and opens that one. */
    async submit(action: string, fields?: Record<string, string>) {
      const { status, headers } = await post(action, fields);
      if (status !== 303) throw new Error(`${action} answered ${status}`);
      const path = headers.get('location')!.replace('/console', '');
      return { ...(await request(path)), path };
    },
    /** As a browser without scripts sends a form with files. */
    postFiles(path: string, files: File[], fields: Record<string, string> = {}) {
      const body = new FormData();
      for (const [key, value] of Object.entries({ token, ...fields })) body.append(key, value);
      for (const file of files) body.append('files', file);
      return request(path, { method: 'POST', body });
    },
    /** A Playwright page in this session, on which `goto('/console/…')` works. */
    async page(browser: Browser, options: BrowserContextOptions = {}) {
      const context = await browser.newContext({ baseURL: origin, ...options });
      const [name, value] = cookie.split('=') as [string, string];
      await context.addCookies([
        { name, value, domain: new URL(origin).hostname, path: '/console' },
      ]);
      context.setDefaultTimeout(120_000);
      return context.newPage();
    },
  };
}

export type Member = Awaited<ReturnType<typeof signIn>>;
