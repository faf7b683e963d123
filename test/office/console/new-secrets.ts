import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { signIn, type Member } from '../../support/console.ts';
import type { Stack } from '../../support/stack.ts';

const SECRET = /(?:start=|sign-in\/|class="secret">)(\w{32})\b/g;
const secretsIn = (page: string) => [...new Set([...page.matchAll(SECRET)].map(([, s]) => s))];

/** The pages that show a new key, invitation or sign-in link. */
export async function newSecrets(t: Test, stack: Stack, browser: Browser, admin: Member) {
  const { api, database } = stack;
  const count = (type: string): Promise<number> =>
    database.oneFirst(sql.unsafe`select count(*)::int from events where type = ${type}`);
  const open = async (code: string): Promise<any[]> =>
    (await api.get(`/clients/${code}/invitations`)).body.invitations;
  for (const code of ['once', 'twice']) await api.post('/clients', { code, name: `Quoll ${code}` });

  await t.test('a form sent three times at once, and again later, makes one', async (t) => {
    const { staff } = (await api.post('/staff/invitations', { name: 'Newcomer' })).body;
    const { id } = (await api.post('/clients/once/invitations')).body;
    const forms: [path: string, event: string, fields?: Record<string, string>][] = [
      ['/keys', 'key-added', { name: 'Once', role: 'viewer' }],
      ['/staff', 'staff-added', { name: 'Once', role: 'viewer' }],
      [`/staff/${staff.id}/invitations`, 'invited'],
      [`/staff/${staff.id}/sign-in-links`, 'sign-in-offered'],
      ['/clients/once/invitations', 'invited'],
      [`/invitations/${id}/renewal`, 'invited'],
      ['/invitations', 'invited'],
    ];
    for (const [path, event, fields] of forms) {
      const before = await count(event);
      const send = () => admin.submit(path, { nonce: 'the same', ...fields });
      const pages = [...(await Promise.all([send(), send(), send()])), await send()];
      const secrets = secretsIn(pages[0].body);
      t.ok(secrets.length > 0, path);
      t.same(
        pages.map(({ body }) => secretsIn(body)),
        Array(4).fill(secrets),
      );
      t.equal((await count(event)) - before, secrets.length);
      const rows = await database.anyFirst(
        sql.unsafe`select id || encode(sealed, 'escape') from shown_secrets`,
      );
      t.notMatch(rows.join() + (await stack.logs('office')), secrets[0]);
    }
  });

  await t.test(
    'reload, Back and another language keep it; another wish makes another',
    async (t) => {
      const sender = await signIn(stack, 'sender');
      const page = await sender.page(browser, { javaScriptEnabled: false });
      const before = (await open('twice')).length;
      async function invite(name: string) {
        await page.getByLabel('For whom (optional)').fill(name);
        await page.getByRole('button', { name: 'Invite an account' }).click();
        return page.innerText('.slip code');
      }
      await page.goto('/console/clients/twice');
      const first = await invite('Director');
      await page.reload();
      t.equal(await page.innerText('.slip code'), first);
      await page.goBack();
      const second = await invite('Storekeeper');
      t.not(second, first);
      await page.getByRole('link', { name: 'Back to the client' }).click();
      await page.goBack();
      await page.getByRole('button', { name: 'Русский' }).click();
      await page.getByText('Для кого: Storekeeper').waitFor();
      t.equal(await page.innerText('.slip code'), second);
      await page.close();
      for (const invitee of ['A', 'B']) {
        await sender.post('/clients/twice/invitations', { nonce: 'from a cached page', invitee });
      }
      t.equal((await open('twice')).length - before, 4);
    },
  );

  await t.test(
    'it is shown to its own session alone, for a time, and while it works',
    async (t) => {
      const make = () => admin.submit('/keys', { nonce: 'n', name: 'Brief', role: 'viewer' });
      const { path } = await make();
      const other = await signIn(stack, 'sender');
      t.equal((await other.get(path)).status, 410);
      const { keys } = (await api.get('/keys')).body;
      await api.delete(`/keys/${keys.at(-1).id}`);
      const revoked = await admin.get(path);
      t.match(revoked, { status: 410, body: /has been revoked/ });
      t.same(secretsIn(revoked.body), []);

      const cancelled = await other.submit('/clients/once/invitations');
      await other.post(`/invitations/${(await open('once'))[0].id}/cancel`);
      t.match(await other.get(cancelled.path), { status: 410, body: /has been cancelled/ });

      const live = await other.submit('/clients/once/invitations');
      await database.query(sql.unsafe`update shown_secrets set shown_until = now()`);
      t.match(await other.get(live.path), { status: 410, body: /shown for an hour/ });
      t.equal((await make()).status, 410);
      t.equal((await api.get('/keys')).body.keys.length, keys.length, 'a late repeat makes none');
      await other.post('/sign-out');
      const id = live.path.split('/').at(-1)!;
      t.notOk(await database.exists(sql.unsafe`select from shown_secrets where id = ${id}`));
    },
  );

  await t.test('it drops an erased client, and what the member has lost', async (t) => {
    const member = await signIn(stack, 'admin');
    const sheet = await member.submit('/invitations');
    const key = await member.submit('/keys', { name: 'Lost', role: 'viewer' });
    t.match(sheet.body, /Quoll once.*Quoll twice/s);
    await api.post('/clients/once/erasure', { confirm: 'once' });
    t.notMatch((await member.get(sheet.path)).body, 'Quoll once');
    await api.post(`/staff/${member.staff.id}/clients`, { clients: ['twice'] });
    const { body } = await member.get(sheet.path);
    t.equal(body.match(/class="slip"/g).length, 1);
    t.match(body, 'Quoll twice');
    t.equal((await member.get(key.path)).status, 403);
  });
}
