import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { pageFaults } from '../support/accessibility.ts';
import { tapForLink } from '../support/deliveries.ts';
import { invitedByMail } from '../support/mail.ts';
import { addSending, listing } from '../support/sendings.ts';
import type { Stack } from '../support/stack.ts';
import { download } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { contentsOf } from '../support/zip.ts';

export async function checkMailInBrowser(t: Test, stack: Stack, browser: Browser) {
  const { api, database } = stack;
  const phone = await browser.newPage({ viewport: { width: 360, height: 740 } });
  phone.setDefaultTimeout(120_000);
  const inspect = async (t: Test, name: string) => t.same(await pageFaults(phone), [], name);

  await t.test('by e-mail, seven documents take two presses from the notice', async (t) => {
    const { code, mailbox } = await invitedByMail(stack);
    const stages = async () =>
      String(
        new Set((await api.get(`/board?client=${code}`)).body.documents.map(({ stage }) => stage))
          .values()
          .toArray(),
      );
    const reach = (stage: string) => waitFor(async () => (await stages()) === stage, stage);
    await phone.goto((await mailbox.next()).url);
    await inspect(t, 'an invitation');
    await phone.getByRole('button', { name: 'Confirm' }).press('Enter');
    await phone.getByRole('button', { name: 'Sign out' }).waitFor();
    await database.query(sql.unsafe`delete from inbox_sessions`);

    const { documents } = await addSending(stack, code, Array(7).fill(20_000), {
      title: 'November',
    });
    const notice = await mailbox.next();
    t.equal(notice.subject, '7 new documents · November');
    await reach('notified');
    await phone.setContent(notice.html);
    await phone.getByRole('link').click();
    const [saved] = await Promise.all([
      phone.waitForEvent('download'),
      phone.getByRole('button', { name: 'Download all' }).click(),
    ]);
    t.same(await contentsOf(await readFile(await saved.path())), listing(documents));
    await reach('sent');
    await phone.getByRole('button', { name: 'I received it' }).click();
    await reach('confirmed');

    await api.post(`/documents/${documents[0].id}/recall`);
    const recall = await mailbox.next();
    t.match(recall, { subject: 'withdrawn a document', text: documents[0].name });
    await documents[0].journalled('recall-told');
    await phone.goto(recall.url);
    t.match(await phone.getByText('has withdrawn these files').innerText(), documents[0].name);
    await inspect(t, 'the list, with a withdrawn file');

    await phone.context().clearCookies();
    await phone.goto(notice.url);
    await inspect(t, 'a forwarded notice');
    await phone.getByRole('button').press('Enter');
    await phone.goto((await mailbox.next()).url);
    await inspect(t, 'a sign-in link');
  });

  await t.test("axe-core finds nothing serious on a link's pages", async (t) => {
    const { code, chat } = await stack.boundClient();
    const { id } = await addSending(stack, code, [10, 10]);
    const { url } = await tapForLink(chat, `all:${id}`);
    await phone.goto(url);
    await inspect(t, 'the download page');
    await download(url);
    await phone.emulateMedia({ colorScheme: 'dark' });
    for (const refused of [url, `${stack.publicUrl}/d/unknown`]) {
      await phone.goto(refused);
      await inspect(t, 'a refusal');
    }
  });
}
