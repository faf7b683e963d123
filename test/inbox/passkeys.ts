import type { Browser } from 'playwright-core';
import type { Test } from 'tap';
import { call, createApi, postJson } from '../support/api.ts';
import { boundByMail, createMailbox } from '../support/mail.ts';
import type { Stack } from '../support/stack.ts';

/** A browser with a device that holds passkeys, and answers without being touched. */
async function newDevice(t: Test, browser: Browser) {
  const context = await browser.newContext({ viewport: { width: 390, height: 800 } });
  t.teardown(() => context.close());
  const page = await context.newPage();
  const cdp = await context.newCDPSession(page);
  await cdp.send('WebAuthn.enable');
  const { authenticatorId } = await cdp.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
  /** Presses a button, and gives the answer to the form that it posts. */
  async function press(name: string | RegExp) {
    const [answer] = await Promise.all([
      page.waitForResponse((each) => each.request().isNavigationRequest()),
      page.waitForEvent('load'),
      page.getByRole('button', { name }).first().click(),
    ]);
    return answer;
  }
  const forgetPin = () =>
    cdp.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified: false });
  return { page, press, forgetPin, text: () => page.locator('body').innerText() };
}

export async function checkPasskeys(t: Test, stack: Stack, browser: Browser) {
  const { api, simulatorUrl } = stack;
  const origin = stack.publicUrl.replace('127.0.0.1', 'localhost');
  const passkeysOf = async (id: string) => (await api.get(`/staff/${id}/passkeys`)).body.passkeys;

  await t.test(
    'with Telegram down, a member joins by e-mail, signs in by passkey and sends',
    async (t) => {
      await postJson(`${simulatorUrl}/faults`, { answer: 'cut' });
      t.teardown(() => call(`${simulatorUrl}/faults`, { method: 'DELETE' }));
      const mailbox = createMailbox(simulatorUrl, 'clerk@example.com');
      const { staff } = (
        await api.post('/staff/invitations', { name: 'Clerk', email: mailbox.address })
      ).body;
      const { url } = await mailbox.next();
      t.equal((await call(url)).status, 200, 'a scanner opens it first');
      const asClient = url.replace('/console/', '/my/');
      t.equal(
        (await call(asClient, { method: 'POST' })).status,
        410,
        'the web inbox makes no staff',
      );

      const { page, press, text, forgetPin } = await newDevice(t, browser);
      await page.goto(url);
      await press('Sign in as Clerk');
      t.match(await text(), 'will not be able to sign in again');
      await page.getByLabel('Device').fill('Office laptop');
      await press('Add a passkey');
      t.notMatch(await text(), 'will not be able');
      t.equal((await call(url)).status, 410);
      await press('Sign out');

      const client = await boundByMail(stack);
      t.match(
        (await mailbox.next()).text,
        new RegExp(`${client.mailbox.address}[^]*${stack.publicUrl}/console`),
      );
      await page.goto(`${origin}/console/clients/${client.code}`);
      const signedIn = await press('Sign in with a passkey');
      t.equal(
        page.url(),
        `${origin}/console/clients/${client.code}`,
        'it leads to the page that was wanted',
      );
      await page.setInputFiles('input[type=file]', {
        name: 'Act.pdf',
        mimeType: 'application/pdf',
        buffer: Buffer.from('bytes'),
      });
      await page.getByRole('button', { name: /^Send/ }).click();
      t.match((await client.mailbox.next()).text, 'Act.pdf');

      const replayed = await call(signedIn.url(), {
        method: 'POST',
        headers: { 'sec-fetch-site': 'same-origin' },
        body: signedIn.request().postData(),
        redirect: 'manual',
      });
      t.same(
        [replayed.status, replayed.headers.getSetCookie()],
        [401, []],
        'an answer is good once',
      );

      const [passkey] = await passkeysOf(staff.id);
      t.match(passkey, { name: 'Office laptop', usedAt: String });
      const sender = createApi(
        stack.publicUrl,
        (await api.post('/keys', { name: 'Script', role: 'sender' })).body.key,
      );
      t.same((await sender.get(`/staff/${staff.id}/passkeys`)).body, { passkeys: [] });
      t.equal((await sender.delete(`/passkeys/${passkey.id}`)).status, 404);
      t.equal((await api.delete(`/passkeys/${passkey.id}`)).status, 204);
      t.equal((await page.goto(`${origin}/console`)).status(), 401, 'its session ends with it');
      t.equal((await press('Sign in with a passkey')).status(), 401);
      await forgetPin();
      await page.getByRole('button', { name: 'Sign in with a passkey' }).click();
      await page.getByRole('alert').getByText('cancelled').waitFor();

      const taken = await api.post('/staff/invitations', { name: 'Other', email: mailbox.address });
      t.match(taken, { status: 409, body: { type: /address-taken/ } });
      await api.post(`/staff/${staff.id}/invitations`, {});
      await page.goto((await mailbox.next()).url);
      await press('Sign in as Clerk');
      t.equal(page.url(), `${origin}/console/passkeys`, 'a new invitation lets the member back in');
      await api.delete(`/staff/${staff.id}`);
    },
  );

  await t.test('a mistyped address keeps no way in, once the member has another', async (t) => {
    const [wrong, right] = ['typo', 'meant'].map((name) =>
      createMailbox(simulatorUrl, `${name}@example.com`),
    );
    const { staff } = (
      await api.post('/staff/invitations', { name: 'Auditor', email: wrong.address })
    ).body;
    const stranger = await newDevice(t, browser);
    await stranger.page.goto((await wrong.next()).url);
    await stranger.press('Sign in as');
    await stranger.press('Add a passkey');
    t.equal((await stranger.press('Remove')).status(), 409, 'nobody removes their only way in');

    const again = (body: object) => api.post(`/staff/${staff.id}/invitations`, body);
    t.match((await again({ phone: '+79123456781' })).body, { email: null }, 'a phone mails nobody');
    await again({ email: right.address });
    const member = await newDevice(t, browser);
    await member.page.goto((await right.next()).url);
    await member.press('Sign in as');
    t.match(await member.text(), 'No passkeys');
    t.equal((await stranger.page.goto(`${origin}/console`)).status(), 401);
    t.equal((await stranger.press('Sign in with a passkey')).status(), 401);
    await api.delete(`/staff/${staff.id}`);
  });

  await t.test("a passkey added on somebody's word ends when they leave", async (t) => {
    const { staff } = (await api.post('/staff/invitations', { name: 'Colleague' })).body;
    const admin = (await api.post('/keys', { name: 'Leaving admin', role: 'admin' })).body;
    const link = await createApi(stack.publicUrl, admin.key).post(
      `/staff/${staff.id}/sign-in-links`,
    );
    const { page, press } = await newDevice(t, browser);
    await page.goto(link.body.url.replace('127.0.0.1', 'localhost'));
    await press('Sign in as');
    await page.goto(`${origin}/console/passkeys`);
    await press('Add a passkey');
    t.equal((await passkeysOf(staff.id)).length, 1);
    await api.delete(`/keys/${admin.id}`);
    t.same(await passkeysOf(staff.id), []);
    await page.goto(`${origin}/console`);
    t.equal((await press('Sign in with a passkey')).status(), 401);
  });
}
