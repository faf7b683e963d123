import { open, rename } from 'node:fs/promises';
import { sql } from 'slonik';
import t from 'tap';
import { LARGE, metric } from '../../support/deliveries.ts';
import { addRecipient } from '../../support/parcels.ts';
import { startStack } from '../../support/stack.ts';
import { claimed, download, page, postClaim, range, sha256, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

const stack = await startStack(t);
const recipient = await addRecipient(stack);
/** Its client will get every byte, and its issuer will die before it can record that. */
const unrecorded = await recipient.linked({ leaseMs: 1_000 });
let unrecordedUrl = '';

async function resume(fileUrl: string, got: Buffer) {
  return sha256(Buffer.concat([got, await (await visit(fileUrl, range(got.length))).bytes()]));
}

await t.test(
  'rules 13, 16: an unreadable file is 503 and costs nothing; restored, the link works',
  async (t) => {
    const { url, document } = await recipient.linked({ retryCap: 0 });
    const path = await document.path();
    await rename(path, `${path}.away`);
    for (let tries = 0; tries < 2; tries++) {
      const { status, headers } = await page(await claimed(url));
      t.same(
        [status, headers['retry-after'], headers['content-disposition']],
        [503, '5', undefined],
      );
      t.equal(await document.standing(), 'free 0');
    }
    t.equal(metric(await stack.metrics('issuer'), 'talon_unreadable_documents_total'), 2);
    await rename(`${path}.away`, path);
    t.same(await download(url), document.bytes);
  },
);

await t.test(
  'damage in the middle cuts the transfer before any wrong byte, at no cost',
  async (t) => {
    const { url, document } = await recipient.linked({ size: 3_000_000 });
    await using file = await open(await document.path(), 'r+');
    const { buffer: original } = await file.read(Buffer.alloc(1), 0, 1, 1_000_000);
    await file.write(Buffer.of(original[0] ^ 1), 0, 1, 1_000_000);
    const fileUrl = await claimed(url);
    const reply = await (await visit(fileUrl)).read();
    t.ok(reply.broken && reply.length < document.bytes.length - 1_000_000);
    t.ok(reply.received.equals(document.bytes.subarray(0, reply.length)));
    t.match(await document.journalled('interrupted'), [{ reason: 'unreadable' }]);
    t.equal(await document.standing(), 'free 0');
    await file.write(original, 0, 1, 1_000_000);
    t.equal(await resume(fileUrl, reply.received), sha256(document.bytes));
  },
);

await t.test(
  'rules 13, 16: a killed issuer costs no retry, and nginx answers 503 meanwhile',
  async (t) => {
    const { url, document } = await recipient.linked({ size: LARGE, leaseMs: 2_000 });
    const fileUrl = await claimed(url);
    const reply = await visit(fileUrl);
    await stack.stop('issuer', 'SIGKILL');
    t.ok((await reply.read()).broken);
    for (const { status, headers, text } of [await page(fileUrl), await page(url)]) {
      t.same(
        [status, headers['retry-after'], headers['content-disposition']],
        [503, '5', undefined],
      );
      t.match(text, /Temporarily unavailable.*Временно недоступно/s);
    }
    await document.reaches('free 0');
    await stack.start('issuer');
    t.match(await document.journalled('interrupted'), [{ reason: 'issuer-died' }]);
    t.equal(await resume(fileUrl, reply.received), sha256(document.bytes));
    t.equal(await document.standing(), 'spent 0');
  },
);

await t.test("rule 12: a gap from the issuer's death counts, and `sent` says so", async (t) => {
  // With so long a lease no progress is saved, and the dead streams never lapse by themselves.
  async function begun() {
    const linked = await recipient.linked({ size: LARGE, leaseMs: 600_000 });
    const fileUrl = await claimed(linked.url);
    return { ...linked, fileUrl, reply: await (await visit(fileUrl)).read(100_000) };
  }
  const [honest, skipping] = [await begun(), await begun()];
  await stack.database.query(sql.unsafe`
    alter table events add constraint no_sent check (type <> 'sent') not valid
  `);
  unrecordedUrl = await claimed(unrecorded.url);
  t.same(await (await visit(unrecordedUrl)).bytes(), unrecorded.document.bytes);
  await stack.stop('issuer', 'SIGKILL');
  await stack.database.query(sql.unsafe`alter table events drop constraint no_sent`);
  await stack.start('issuer');

  const got = await honest.reply.bytes();
  t.equal(await resume(honest.fileUrl, got), sha256(honest.document.bytes));
  const [sent] = await honest.document.journalled('sent');
  t.match(sent, { bytes: honest.document.contentBytes, reason: 'resumed-past-gap' });
  t.ok(sent.unrecordedBytes > 0 && sent.unrecordedBytes <= got.length);
  t.equal(await honest.document.standing(), 'spent 0');
  const { events } = (await stack.api.get(`/documents/${honest.document.id}/record`)).body;
  t.match(events.find(({ type }) => type === 'sent').words, { en: /with a gap/, ru: /не учтена/ });

  skipping.reply.drop();
  t.equal((await page(skipping.fileUrl, range(LARGE - 1_000))).status, 206);
  const isAtRest = sql.unsafe`
    select from links where id = ${skipping.linkId} and json_array_length(attempt -> 'streams') = 0
  `;
  await waitFor(() => stack.database.exists(isAtRest), 'the last range to be recorded');
  t.same(await skipping.document.events('sent'), [], 'skipped bytes do not count');
});

await t.test(
  'a stopping issuer lets a download finish, and cuts a stalled one at no cost',
  async (t) => {
    const [moving, stalled] = [
      await recipient.linked({ size: LARGE }),
      await recipient.linked({ size: LARGE }),
    ];
    const stalledUrl = await claimed(stalled.url);
    const [movingReply, stalledReply] = [
      await visit(await claimed(moving.url)),
      await visit(stalledUrl),
    ];
    const stopped = stack.stop('issuer');
    await waitFor(
      async () => (await stack.logs('issuer')).includes('stopping'),
      'the stop to begin',
    );
    t.equal(sha256(await movingReply.bytes()), sha256(moving.document.bytes));
    await stopped;
    t.equal((await moving.document.events('sent')).length, 1);
    t.match(await stalled.document.events('interrupted'), [{ reason: 'issuer-stopped' }]);
    t.equal(await stalled.document.standing(), 'free 0');
    await stack.start('issuer');
    t.equal(await resume(stalledUrl, await stalledReply.bytes()), sha256(stalled.document.bytes));
    await stalled.document.journalled('sent');
  },
);

await t.test(
  'with Postgres down all is 503 and the last byte waits; then all goes on',
  async (t) => {
    const fresh = await recipient.linked();
    const running = await recipient.linked({ size: 3_000_000, leaseMs: 1_000 });
    const fileUrl = await claimed(running.url);
    const reply = await visit(fileUrl);
    const { issuer, bot, office } = stack.pids;
    await stack.stop('postgres');

    for (const answer of [await page(fresh.url), await postClaim(fresh.url), await page(fileUrl)]) {
      t.same([answer.status, answer.headers['retry-after']], [503, '5']);
      t.match(answer.text, 'Temporarily unavailable');
    }
    t.equal((await fetch(`${stack.monitoringUrl('issuer')}/readyz`)).status, 503);
    t.equal((await fetch(`${stack.monitoringUrl('issuer')}/healthz`)).status, 200);
    const allButOne = running.document.contentEnd - 1;
    await reply.read(allButOne);
    t.equal(
      reply.length,
      allButOne,
      'rule 12: nobody holds the whole file before the link is spent',
    );

    await stack.start('postgres');
    t.equal(sha256(await reply.bytes()), sha256(running.document.bytes));
    await running.document.journalled('sent');
    t.equal(await running.document.standing(), 'spent 0');
    t.same(await download(fresh.url), fresh.document.bytes);
    t.match(stack.pids, { issuer, bot, office }, 'no service was restarted');
  },
);

// This comes last, so that its wait of five leases passes during the tests above.
await t.test('rule 12: an unrecorded download reaches `sent`, yet stays outstanding', async (t) => {
  const { document } = unrecorded;
  const standing = () =>
    waitFor(async () => {
      const { status, body } = await stack.api.get(`/documents/${document.id}/record`);
      if (status !== 200) throw new Error(JSON.stringify(body));
      return body;
    }, 'the office to reach Postgres again');
  t.match(await document.journalled('sent'), [{ reason: 'gap-not-asked-for' }]);
  const presumed = await standing();
  t.match(presumed, { stage: 'spent', handover: 'uncertain' });
  t.match(presumed.events.find(({ type }) => type === 'sent').words, { en: /cannot tell/ });

  t.same(await (await visit(unrecordedUrl)).bytes(), document.bytes);
  await document.journalled('sent', 2);
  t.match(await standing(), { stage: 'sent', handover: 'sent' });
});

await t.test('a link that has lost its deadline to a revocation leaves the sweep', async (t) => {
  const { linkId } = unrecorded;
  await stack.database.query(sql.unsafe`
    update links
    set leased = true, lease_until = now() + interval '1h', version = version + 1,
      revoked_at = now(), revoked_reason = 'reissued'
    where id = ${linkId}
  `);
  const isLetGo = sql.unsafe`select from links where id = ${linkId} and not leased`;
  t.ok(await waitFor(() => stack.database.exists(isLetGo), 'the sweep'));
});
