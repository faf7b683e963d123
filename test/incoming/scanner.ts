import type { Test } from 'tap';
import { MARKED } from '../support/clamd.ts';
import { metric } from '../support/deliveries.ts';
import { contentOf, filesOf, messageWith, postFiles } from '../support/incoming.ts';
import { signIn } from '../support/console.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { signInFromBot } from '../support/web-inbox.ts';

export async function checkScanner(t: Test, stack: Stack, clamd) {
  const { api } = stack;

  await t.test(
    'a scanner that is down releases nothing, and a finding is held until an admin overrules it',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      const member = stack.chat(6_300_001);
      await member.send(
        `/start ${(await api.post('/staff/invitations', { name: 'Told', role: 'sender', clients: [code] })).body.code}`,
      );
      await clamd.stop();
      await chat.sendFile('clean.pdf', 'clean');
      await chat.sendFile('marked.pdf', Buffer.concat([Buffer.alloc(200_000, 'x'), MARKED]));
      await waitFor(
        async () => metric(await stack.metrics('keeper'), 'talon_scanner_up') === 0,
        'the metric',
      );
      const held = await waitFor(async () => {
        const { files } = (await api.get(`/incoming?client=${code}`)).body;
        return files.length === 2 && files;
      }, 'both files');
      for (const { id, scan } of held)
        t.same([scan, (await contentOf(stack, id)).status], ['waiting', 409]);

      await clamd.start();
      const [clean, marked] = await filesOf(stack, code, 2);
      t.match([clean, marked], [{ scan: 'clean' }, { scan: 'found', finding: 'Talon.Test' }]);
      t.same(
        [(await contentOf(stack, clean.id)).status, (await contentOf(stack, marked.id)).status],
        [200, 409],
      );
      await messageWith(member, 'the scanner found a threat: 1');
      t.match(
        (await (await signIn(stack, 'sender')).get(`/incoming?client=${code}`)).body,
        /The scanner found a threat[^]*Talon\.Test/,
      );
      await api.post(`/incoming/${marked.id}/release`);
      t.equal((await contentOf(stack, marked.id)).status, 200);
    },
  );

  await t.test("a file over clamd's limit is not passed for clean", async (t) => {
    const { code, chat } = await stack.boundClient();
    await postFiles(stack, await signInFromBot(stack.publicUrl, chat), [
      new File([Buffer.alloc(98_000_000)], 'large.bin'),
    ]);
    const [{ id, scan }] = await filesOf(stack, code, 1, 120_000);
    t.same([scan, (await contentOf(stack, id)).status], ['failed', 409]);
  });
}
