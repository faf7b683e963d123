import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { tapForLink } from '../../support/deliveries.ts';
import { type addRecipient } from '../../support/parcels.ts';
import type { Stack } from '../../support/stack.ts';
import { claimed, nonceIn, page, postClaim, range, sha256, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

const SIZE = 25_000_000;
const LEASE_MS = 4_000;

/** Streams whose client stops reading and sends no reset. The cases wait out their leases together. */
export async function stalls(
  t: Test,
  stack: Stack,
  recipient: Awaited<ReturnType<typeof addRecipient>>,
) {
  async function opened(terms = {}) {
    const linked = await recipient.linked({ size: SIZE, leaseMs: LEASE_MS, ...terms });
    const { fileUrl, cookie } = await postClaim(linked.url);
    const reply = await (await visit(fileUrl)).read(100_000);
    const answers = (status: number) =>
      waitFor(
        async () => (await page(linked.url, { method: 'HEAD' })).status === status,
        `the page to answer ${status}`,
      );
    return { ...linked, fileUrl, cookie, reply, answers };
  }
  t.jobs = 6;

  void t.test('the bot does not call it a running download, and makes a new link', async (t) => {
    const { document, reply, answers } = await opened();
    await answers(200);
    await t.resolves(tapForLink(recipient.chat, `new:${document.key}`));
    reply.drop();
  });

  void t.test('a new claim overtakes it, even from the browser that holds it', async (t) => {
    const { url, document, fileUrl, cookie, reply, answers } = await opened();
    await answers(200);
    const headers = { cookie: cookie! };
    const nonce = nonceIn((await page(url, { headers })).text);
    t.equal(await document.standing(), 'busy 0', 'looking changes nothing');

    const claims = await Promise.all([postClaim(url, { nonce, headers }), postClaim(url)]);
    t.same(claims.map(({ status }) => status).sort(), [303, 409]);
    const newer = await visit(claims.find(({ status }) => status === 303)!.fileUrl);
    t.ok((await reply.read()).broken && reply.length < SIZE, 'the old stream is cut');
    t.not((await page(fileUrl, range(reply.length))).status, 206);
    t.equal(sha256(await newer.bytes()), sha256(document.bytes));
    t.match(await document.events('interrupted'), [{ reason: 'stalled' }]);
    t.equal(await document.standing(), 'spent 1');
  });

  void t.test('with no rival it goes on, as after the question that iOS asks', async (t) => {
    const { url, document, reply, answers } = await opened();
    await answers(200);
    await waitFor(async () => {
      await reply.read(reply.length + 200_000);
      return (await page(url, { method: 'HEAD' })).status === 409;
    }, 'the link to be busy again');
    t.equal(sha256(await reply.bytes()), sha256(document.bytes));
    await document.journalled('sent');
    t.same(await document.events('interrupted'), []);
    t.equal(await document.standing(), 'spent 0');
  });

  void t.test('with no retry left, a claim is refused and it may still finish', async (t) => {
    const { url, document, reply, answers } = await opened({ retryCap: 0 });
    await answers(410);
    t.match(await postClaim(url), { status: 410, text: /no retries left/ });
    t.equal(sha256(await reply.bytes()), sha256(document.bytes));
  });

  void t.test('a slow reader keeps the link, also beside a stalled stream', async (t) => {
    const { url, linkId, fileUrl, reply } = await opened();
    const slow = await visit(fileUrl, range(1_000_000));
    let isReading = true;
    const reading = (async () => {
      while (isReading) await Promise.all([slow.read(slow.length + 1), sleep(50)]);
    })();
    const firstHasStalled = sql.unsafe`
      select from links where id = ${linkId} and attempt #>> '{streams,0,stalled}' = 'true'
    `;
    await waitFor(() => stack.database.exists(firstHasStalled), 'the first stream to stall');
    await sleep(LEASE_MS / 2);
    t.equal((await postClaim(url)).status, 409);
    isReading = false;
    await reading;
    for (const each of [reply, slow]) each.drop();
  });

  void t.test('a claim sooner than the lease is refused', async (t) => {
    const { url } = await recipient.linked({ size: SIZE, leaseMs: 600_000 });
    const reply = await visit(await claimed(url));
    await sleep(LEASE_MS);
    t.equal((await postClaim(url)).status, 409);
    reply.drop();
  });
}
