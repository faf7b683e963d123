import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { signIn, type Member } from '../../support/console.ts';
import { addDocument } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';

/** Limits and leaving. `admin` is the office's only one. */
export async function staffPages(t: Test, stack: Stack, browser: Browser, admin: Member) {
  const { api, database } = stack;
  const { code: own } = await stack.boundClient();
  const document = await addDocument(stack, own, 10);
  await api.post('/clients', { code: 'hidden', name: 'Hidden Ltd' });
  await addDocument(stack, 'hidden', 10, 'hidden.pdf');
  await api.post('/clients/hidden/invitations');
  const memberOf = async (id: string) =>
    (await api.get('/staff')).body.staff.find((each) => each.id === id);

  await t.test('the only admin cannot remove, demote or limit themselves', async (t) => {
    const { id } = admin.staff;
    const tries = { remove: {}, role: { role: 'sender' }, clients: { reach: 'some' } };
    for (const [path, fields] of Object.entries(tries)) {
      t.match(await admin.post(`/staff/${id}/${path}`, fields), {
        status: 409,
        body: /You are the only administrator/,
      });
    }
    t.has(await memberOf(id), { role: 'admin', clients: null });
  });

  await t.test('nor revoke the key whose link is their only way in', async (t) => {
    const [first] = (await api.get('/keys')).body.keys;
    const spare = (await api.post('/keys', { name: 'Spare', role: 'admin' })).body;
    const revoke = `/keys/${first.id}/revoke`;
    t.match((await admin.get(revoke)).body, /sign-in link that it made is signed out/);
    t.match(await admin.post(revoke), {
      status: 409,
      body: /end the sign-in link by which you came/,
    });
    await api.delete(`/keys/${spare.id}`);
  });

  await t.test('a member and a key are limited by ticking and by pasting codes', async (t) => {
    const { staff } = (await api.post('/staff/invitations', { name: 'Trainee' })).body;
    const page = await admin.page(browser);
    await page.goto(`/console/staff/${staff.id}`);
    await page.getByLabel('Only some clients').check();
    await page.getByText('also reaches every client for which they are responsible').waitFor();
    await page.getByLabel('Find', { exact: true }).fill('HIDDEN ltd');
    await page.getByRole('button', { name: 'Tick all found' }).click();
    for (const codes of [`${own}\nmisspelt`, own]) {
      await page.getByLabel('More clients, by code').fill(codes);
      await page.locator('form:has(.limits)').getByRole('button', { name: 'Save' }).click();
      await page.getByText(codes === own ? 'Saved.' : 'nothing was changed: misspelt').waitFor();
    }
    await page.close();
    t.same((await memberOf(staff.id)).clients, [own, 'hidden']);
    await admin.post('/keys', { name: 'For nobody', role: 'viewer', reach: 'some' });
    t.has((await api.get('/keys')).body.keys.at(-1), { name: 'For nobody', clients: [] });
    t.match((await admin.get('/keys')).body, /For nobody.*Chosen clients: 0.*Office manager/s);
  });

  await t.test('a limited member is offered nothing refused, and no other client', async (t) => {
    const undone = [
      { type: 'recalled', id: document.id, client: own },
      { type: 'client-erased', id: 'x', client: own },
      { type: 'unbound', id: '1', client: 'hidden' },
    ];
    await database.query(
      sql.unsafe`insert into pause (backup_at, undone) values (now(), ${sql.jsonb(undone)})`,
    );
    await database.query(sql.unsafe`
      with batch as (
        insert into batches (name, state, created_by, held, release_at)
        values ('Shared', 'released', 'host', 0, now()) returning id
      )
      insert into batch_shares (batch_id, client_id, planned)
      select batch.id, clients.id, 1 from batch, clients where code in (${own}, 'hidden')
    `);
    for (const role of ['viewer', 'sender', 'admin']) {
      const member = await signIn(stack, role);
      await api.post(`/staff/${member.staff.id}/clients`, { clients: [own] });
      const [paths, forms, faults] = [new Set(['']), new Set<string>(), [] as string[]];
      for (const path of paths) {
        const { status, body } = await member.get(path);
        // This stack has no keeper to seal what a proof needs.
        const isUnsealed = path.endsWith('/proof') && status === 503;
        if (
          (status !== 200 && !isUnsealed) ||
          /Hidden Ltd|hidden\.pdf|\/hidden|hidden ·/.test(body)
        )
          faults.push(path);
        for (const [, to] of body.matchAll(/<a [^>]*href="\/console([^"]*)"/g)) {
          paths.add(to.replaceAll('&amp;', '&'));
        }
        for (const [, to] of body.matchAll(/method="post" action="\/console([^"]*)"/g)) {
          forms.add(to);
        }
      }
      t.same(faults, [], role);
      t.match([...paths].join(), '/batches/');
      // A right is checked before the origin, so this asks for the one and changes nothing.
      for (const form of forms) {
        const headers = { origin: 'null', 'x-requested-with': 'test' };
        const { body } = await member.request(form, { method: 'POST', headers });
        if (body.kind !== 'cross-site') faults.push(form);
      }
      t.same(faults, []);
    }
    await api.delete('/pause');
  });

  await t.test('a removal ends what is ticked, and the rest can be ended later', async (t) => {
    const leaver = await signIn(stack, 'admin', 'Leaver');
    for (const name of ['Kept key', 'Ended key'])
      await leaver.post('/keys', { name, role: 'viewer' });
    await leaver.post('/clients/hidden/responsible', { responsible: leaver.staff.id });
    const { body } = await leaver.submit('/clients/hidden/invitations', { invitee: 'Friend' });
    await stack.chat(95).send(`/start ${/start=(\w+)/.exec(body)![1]}`);
    await leaver.post('/clients/hidden/invitations');
    const grants = async () => (await api.get(`/staff/${leaver.staff.id}/grants`)).body;

    const page = await admin.page(browser, { javaScriptEnabled: false });
    await page.goto(`/console/staff/${leaver.staff.id}/remove`);
    t.match(await page.innerText('main ul'), /will be cancelled: 1\s.*responsible: 1/s);
    await page.getByLabel('Ended key').check();
    await page.getByLabel('Who takes over').selectOption({ label: 'Office manager' });
    await page.getByRole('button', { name: 'Remove' }).click();
    await page.getByText('Saved.').waitFor();
    const left = await grants();
    t.has(left, { hasLeft: true, openInvitations: 0, accounts: [{ account: 95 }] });
    t.same(
      left.keys.map(({ name }) => name),
      ['Kept key'],
    );
    t.equal((await api.get('/clients/hidden')).body.responsible.id, admin.staff.id);

    await page.getByRole('link', { name: 'Former staff' }).click();
    await page.getByRole('link', { name: 'Review access given: Leaver' }).click();
    await page.getByLabel('Friend').check();
    await page.getByRole('button', { name: 'End the ticked access' }).click();
    await page.getByText('Saved.').waitFor();
    await page.close();
    t.same((await grants()).accounts, []);
  });
}
