import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { signIn } from '../../support/console.ts';
import { addDocument } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';

const PHONE = '+79161234567';

/** Contacts, invitations, chosen accounts and "My clients". */
export async function clientPages(t: Test, stack: Stack, browser: Browser) {
  const { api } = stack;
  const sender = await signIn(stack, 'sender', 'Payroll clerk');
  const get = async (path: string): Promise<string> => (await sender.get(path)).body;
  const open = async (): Promise<any[]> =>
    (await api.get('/clients/mill/invitations')).body.invitations;
  const latest = async () => (await api.get('/documents?client=mill')).body.documents[0];

  await t.test('a contact is invited in one press, and a bad phone keeps the form', async (t) => {
    const page = await sender.page(browser, { javaScriptEnabled: false });
    await sender.post('/clients', {
      code: 'mill',
      name: 'Example Mill',
      responsible: sender.staff.id,
      contactName: 'Director <i>',
      contactPhone: '+7 916 123-45-67',
    });
    await page.goto('/console/clients/mill');
    await page.getByText('Edit the contacts').click();
    await page.getByLabel('Contact person').nth(1).fill('Storekeeper');
    await page.getByLabel('E-mail', { exact: true }).nth(1).fill('no address');
    await page.keyboard.press('Enter');
    await page.getByText('Contact 2, “E-mail”').waitFor();
    await page.getByLabel('E-mail', { exact: true }).nth(1).fill('store@example.com');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Invite: Director <i>' }).click();
    const slip = await page.innerText('.slip');
    await page.close();
    t.match(slip, `For: Director <i>, ${PHONE}`);
    t.same((await api.get('/clients/mill')).body.contacts, [
      { name: 'Director <i>', phone: '+7 916 123-45-67', email: null },
      { name: 'Storekeeper', phone: null, email: 'store@example.com' },
    ]);
    t.match(await get('/invitations'), /Example Mill.*Director &lt;i&gt;.*Payroll clerk/s);
    await stack.chat(91).send(`/start ${/start=(\w+)/.exec(slip)![1]}`);
    await stack.chat(91).shareContact(PHONE);
    t.match(await get('/clients/mill'), `Director &lt;i&gt;<small>${PHONE}, confirmed`);

    t.match(
      await sender.post('/clients/mill/invitations', { invitee: 'Kim', inviteePhone: '12' }),
      {
        status: 400,
        body: /not one whole phone number.*value="Kim".*value="12"/s,
      },
    );
    t.same(await open(), []);
  });

  await t.test('an expired invitation is listed, renewed and cancelled', async (t) => {
    const { id } = (await api.post('/clients/mill/invitations', { name: 'Late' })).body;
    await stack.database.query(
      sql.unsafe`update invitations set expires_at = now() where id = ${id}`,
    );
    t.match(await get('/clients/mill'), /Late.*Expired.*Renew: Late/s);
    t.match((await sender.submit(`/invitations/${id}/renewal`)).body, 'For: <b>Late');
    await sender.post(`/invitations/${(await open())[0].id}/cancel`);
    t.same(await open(), []);
    t.match(await get('/journal?client=mill'), /by staff.*a new one replaced it/s);
  });

  await t.test('files go to the ticked accounts, and never to all by mistake', async (t) => {
    for (const [telegramId, name] of [[92, 'Storekeeper'] as const, [93, 'Owner'] as const]) {
      const { code } = (await api.post('/clients/mill/invitations', { name })).body;
      await stack.chat(telegramId).send(`/start ${code}`);
    }
    const unclear: Record<string, string>[] = [
      { audience: 'chosen' },
      { audience: 'all', accounts: '91' },
      { audience: 'chosen', accounts: '94' },
      { audience: 'chosen', accounts: '' },
    ];
    for (const fields of unclear) {
      await sender.postFiles('/clients/mill/documents', [new File(['x'], 'pay.pdf')], fields);
      t.equal(await latest(), undefined, JSON.stringify(fields));
    }
    for (const javaScriptEnabled of [false, true]) {
      const page = await sender.page(browser, { javaScriptEnabled });
      const name = `pay-${javaScriptEnabled}.pdf`;
      await page.goto('/console/clients/mill');
      if (!javaScriptEnabled) await page.getByLabel('Only the ticked accounts').check();
      await page.getByRole('checkbox', { name: 'Director' }).check();
      await page.getByRole('checkbox', { name: 'Owner' }).check();
      await page.setInputFiles('[name=files]', { name, mimeType: '', buffer: Buffer.from(name) });
      const button = javaScriptEnabled ? 'Mill (only Director <i>, Owner)' : 'Send to';
      await page.getByRole('button', { name: button }).click();
      await page.getByRole('link', { name }).waitFor();
      t.same((await latest()).accounts, [91, 93]);
      t.ok(await page.getByRole('checkbox', { name: 'Owner' }).isChecked(), 'for the next file');
      await page.close();
    }

    const { id } = await latest();
    for (const list of ['/documents', '/board/documents'])
      t.match(await get(list), 'For chosen accounts');
    t.equal((await sender.post(`/documents/${id}/accounts`)).status, 400);
    await sender.post(`/documents/${id}/accounts`, { audience: 'chosen', accounts: '92' });
    t.match(
      await get(`/documents/${id}/record`),
      /Only these accounts:<div>[^<]*\(ID 92\)<\/div><\/dd>/,
    );
    await sender.post('/clients/mill/accounts/92/unbind');
    t.match(await get(`/documents/${id}`), 'nobody can get this document');
    await sender.post(`/documents/${id}/accounts`, { audience: 'all' });
    t.equal((await latest()).accounts, null);
  });

  await t.test('"My clients" narrows the lists, the counts and the export', async (t) => {
    const contacts = [{ name: 'Baker', phone: '+7 495 000-00-01' }];
    await api.post('/clients', { code: 'mine', name: 'Mine Ltd', contacts });
    await api.post('/clients', { code: 'theirs', name: 'Theirs Ltd' });
    await sender.post('/clients/mine/responsible', { responsible: sender.staff.id });
    for (const code of ['mine', 'theirs']) await addDocument(stack, code, 10);
    const mine = `responsible=${sender.staff.id}`;
    for (const path of ['/clients', '/board', '/board/documents', '/board/export', '/calls']) {
      t.match(await get(path), 'Theirs Ltd', path);
      t.same((await get(`${path}?${mine}`)).match(/(Mine|Theirs) Ltd/g), ['Mine Ltd']);
    }
    t.match(await get(`/board?${mine}`), new RegExp(`export\\?${mine}.*Collected: 0 of 3`, 's'));
    t.match(await get('/calls'), /Payroll clerk.*Baker <a[^>]*tel:\+74950000001/s);
  });
}
