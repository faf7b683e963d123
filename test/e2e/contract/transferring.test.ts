import { setTimeout as sleep } from 'node:timers/promises';
import { parse as parseDisposition } from 'content-disposition';
import t from 'tap';
import { LARGE } from '../../support/deliveries.ts';
import { addRecipient } from '../../support/parcels.ts';
import { startStack } from '../../support/stack.ts';
import {
  ANOTHER_NETWORK,
  claimed,
  page,
  postClaim,
  range,
  sha256,
  visit,
} from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { phones } from './phones.ts';
import { stalls } from './stalls.ts';

const stack = await startStack(t, { issuers: 2 });
const recipient = await addRecipient(stack);
const types = (events: any[]) => events.filter(({ link }) => link).map(({ type }) => type);

await t.test(
  'rule 10: the network, the cookie or the ETag makes a holder; nothing else does',
  async (t) => {
    const { url, document } = await recipient.linked({ leaseMs: 600_000 });
    const { fileUrl, cookie, headers } = await postClaim(url);
    t.match(headers['set-cookie']![0], /HttpOnly/);
    const etag = (await page(fileUrl, { method: 'HEAD' })).headers.etag!;
    const statusFrom = async (from: string, extra = {}) =>
      (await page(fileUrl, { from, headers: { range: 'bytes=0-9', ...extra } })).status;

    const forged = [
      {},
      { 'x-real-ip': '127.0.0.1', 'x-forwarded-for': '127.0.0.1' },
      { cookie: 'talon=0123456789abcdef0123456789abcdef' },
      { 'if-match': '*' },
      { 'if-range': `"${fileUrl.split('/')[4]}"` },
    ];
    for (const extra of forged) t.equal(await statusFrom(ANOTHER_NETWORK, extra), 403);
    const head = await page(fileUrl, { from: ANOTHER_NETWORK, method: 'HEAD' });
    t.same(
      [head.status, head.headers.etag, head.headers['content-disposition']],
      [403, undefined, undefined],
    );
    t.equal(await document.standing(), 'busy 0');

    t.equal(await statusFrom('127.0.0.77'), 206);
    for (const extra of [{ cookie }, { 'if-range': etag }, { 'if-match': etag }]) {
      t.equal(await statusFrom(ANOTHER_NETWORK, extra), 206);
    }
  },
);

await t.test('rule 11: the headers of a download, and single ranges', async (t) => {
  const name = 'Счёт №7, ООО "Ромашка" 100%.pdf';
  const { url, document } = await recipient.linked({ name, size: 300_000, leaseMs: 600_000 });
  const fileUrl = await claimed(url);
  const head = await page(fileUrl, { method: 'HEAD', headers: { 'accept-encoding': 'gzip' } });
  t.match(head.headers, {
    etag: /^"\w{32}"$/,
    'content-length': '300000',
    'content-type': 'application/octet-stream',
    'cache-control': 'no-store',
    'accept-ranges': 'bytes',
  });
  t.equal(
    parseDisposition(head.headers['content-disposition']!).parameters.filename,
    document.name,
  );
  t.same(types(await document.events()), ['issued', 'claimed'], 'HEAD changes nothing');

  const part = await visit(fileUrl, range(65_530, 131_080));
  t.same([part.status, part.headers['content-range']], [206, 'bytes 65530-131080/300000']);
  t.same(await part.bytes(), document.bytes.subarray(65_530, 131_081));
  const past = await page(fileUrl, range(300_000));
  t.same([past.status, past.headers['content-range']], [416, 'bytes */300000']);
  t.equal((await page(fileUrl, { headers: { 'if-match': '"another"' } })).status, 412);
  t.equal(await document.standing(), 'busy 0');

  const whole = await visit(fileUrl, {
    headers: { range: 'bytes=5-', 'if-range': '"another"', 'accept-encoding': 'gzip' },
  });
  t.same([whole.status, whole.headers['content-encoding']], [200, undefined]);
  t.same(await whole.bytes(), document.bytes);
});

await t.test('rule 11: files at the borders of chunks and blocks arrive whole', async (t) => {
  for (const size of [1, 65_536, 262_144, 262_145, 327_681, (4 << 20) + 262_145]) {
    const { url, document } = await recipient.linked({ size });
    t.equal(
      sha256(await (await visit(await claimed(url))).bytes()),
      sha256(document.bytes),
      `${size}`,
    );
    t.match(await document.journalled('sent'), [{ bytes: document.contentBytes }]);
  }
});

await t.test('rule 12: the last byte spends the link, and `sent` waits for the rest', async (t) => {
  const { url, document } = await recipient.linked();
  const fileUrl = await claimed(url);
  const tail = await (await visit(fileUrl, { headers: { range: 'bytes=-1' } })).bytes();
  t.equal(await document.standing(), 'spent 0');
  t.equal((await postClaim(url)).status, 410);
  t.same(await document.events('sent'), []);
  const rest = await (await visit(fileUrl, range(0, 39_998))).bytes();
  t.same(Buffer.concat([rest, tail]), document.bytes);
  await document.journalled('sent');
  t.same(types(await document.events()), [
    'issued',
    'claimed',
    'spent',
    'refused',
    'resumed',
    'sent',
  ]);
});

await t.test('rule 12: a link revoked mid-transfer never releases its last byte', async (t) => {
  const { url, document } = await recipient.linked({ size: 3_000_000 });
  const reply = await visit(await claimed(url));
  await stack.api.post(`/documents/${document.id}/recall`);
  await reply.read();
  t.ok(reply.broken && reply.length < 3_000_000);
  t.same(await document.events('spent'), []);
});

await t.test(
  'rule 13: a download dropped midway frees the link, with its bytes in the journal',
  async (t) => {
    const { url, document } = await recipient.linked({ size: 50_000_000 });
    const got = (await (await visit(await claimed(url))).read(5_000_000)).drop();
    await document.reaches('free 1');
    const [{ bytes, reason }] = await document.events('interrupted');
    t.equal(reason, 'connection-closed');
    t.ok(bytes >= got.length && bytes < 50_000_000, `${bytes} bytes`);
    t.equal(sha256(await (await visit(await claimed(url))).bytes()), sha256(document.bytes));
  },
);

await t.test(
  'rule 13: a claim that fetches nothing lapses; an open stream keeps its lease',
  async (t) => {
    const open = await recipient.linked({ size: LARGE, leaseMs: 3_000 });
    const reply = await visit(await claimed(open.url));
    const idle = await recipient.linked({ leaseMs: 4_000 });
    await claimed(idle.url);
    t.match(await idle.document.journalled('interrupted'), [{ reason: 'lease-lapsed', bytes: 0 }]);
    t.equal(await idle.document.standing(), 'free 1');
    t.equal(await open.document.standing(), 'busy 0');
    t.same(await open.document.events('interrupted'), []);
    t.equal(sha256(await reply.bytes()), sha256(open.document.bytes));
  },
);

await t.test('rule 13: a stalled stream', (t) => stalls(t, stack, recipient));

await phones(t, stack, recipient);

await t.test(
  'rule 14: 100 MB dropped at 60% resumes with If-Match from another network',
  async (t) => {
    const { url, document } = await recipient.linked({ size: 100_000_000 });
    const fileUrl = await claimed(url);
    const first = await visit(fileUrl);
    const got = (await first.read(60_000_000)).drop();
    await document.reaches('free 1');
    const headers = { range: `bytes=${got.length}-`, 'if-match': first.headers.etag! };
    const rest = await visit(fileUrl, { from: ANOTHER_NETWORK, headers });
    t.equal(rest.status, 206);
    t.equal(sha256(Buffer.concat([got, await rest.bytes()])), sha256(document.bytes));
    await document.journalled('sent');
    t.same(types(await document.events()), [
      'issued',
      'claimed',
      'interrupted',
      'resumed',
      'spent',
      'sent',
    ]);
    t.equal(await document.standing(), 'spent 0');
  },
);

await t.test(
  'rule 14: three open-ended ranges, two aborted at their borders, cost nothing',
  async (t) => {
    const third = 15_000_000;
    const { url, document } = await recipient.linked({ size: 3 * third });
    const fileUrl = await claimed(url);
    const replies = await Promise.all([0, 1, 2].map((n) => visit(fileUrl, range(n * third))));
    const parts = await Promise.all(
      replies.map(async (reply) => (await reply.read(third)).drop().subarray(0, third)),
    );
    t.equal(sha256(Buffer.concat(parts)), sha256(document.bytes));
    t.equal((await document.journalled('sent')).length, 1);
    t.equal(await document.standing(), 'spent 0');
  },
);

await t.test(
  'rule 14: a newer claim ends a broken attempt; `exhausted` refuses only new claims',
  async (t) => {
    const { url, document } = await recipient.linked({ size: LARGE });
    const attempts: string[] = [];
    for (const standing of ['free 1', 'free 2', 'free 3', 'exhausted 3']) {
      attempts.push(await claimed(url));
      (await visit(attempts.at(-1)!)).drop();
      await document.reaches(standing);
    }
    t.equal((await postClaim(url)).status, 410);
    const older = await page(attempts[2]);
    t.same([older.status, older.headers['content-disposition']], [410, undefined]);
    t.equal(sha256(await (await visit(attempts[3])).bytes()), sha256(document.bytes));
  },
);

await t.test('rule 14: asking for all but the last byte again and again ends', async (t) => {
  for (const [size, expected] of [
    [40_000, 64],
    [LARGE, 5],
  ]) {
    const { url, document } = await recipient.linked({ size });
    const fileUrl = await claimed(url);
    let served = 0;
    for (; served < 100; served++) {
      const reply = await (await visit(fileUrl, range(0, document.contentEnd - 2))).read();
      if (reply.status !== 206 || reply.broken) break;
    }
    t.equal(served, expected);
    t.same(await document.events('sent'), []);
    await document.reaches('free 1');
  }
});

await t.test('rule 14: a request that gets 64 KiB further uses up no request', async (t) => {
  const { url, document } = await recipient.linked({ size: 30_000_000 });
  const fileUrl = await claimed(url);
  const parts: Buffer[] = [];
  for (let start = 0; start < 30_000_000; start += 300_000) {
    parts.push(await (await visit(fileUrl, range(start, start + 299_999))).bytes());
  }
  t.equal(sha256(Buffer.concat(parts)), sha256(document.bytes));
  await document.journalled('sent');

  for (const [step, expected] of [
    [65_535, 4],
    [65_536, 10],
  ]) {
    const small = await claimed((await recipient.linked({ size: 700_000, budgetRequests: 4 })).url);
    let served = 0;
    while (served < 10 && (await page(small, range(0, (served + 1) * step - 1))).status === 206) {
      served += 1;
    }
    t.equal(served, expected, `${step} new bytes each`);
  }
});

await t.test('rule 14: parallel requests cannot pass the budget together', async (t) => {
  const { url } = await recipient.linked({ size: LARGE, budgetTimesSize: 2, budgetPlusBytes: 0 });
  const fileUrl = await claimed(url);
  const replies = await Promise.all(
    Array.from({ length: 8 }, () => visit(fileUrl, range(0, LARGE - 2))),
  );
  await Promise.all(replies.map((reply) => reply.read()));
  const served = replies
    .filter(({ status }) => status === 206)
    .reduce((sum, { length }) => sum + length, 0);
  t.ok(served > 0 && served <= 2 * LARGE, `${served} bytes`);
});

await t.test('rule 15: after `sent` the holder may resume, and start over', async (t) => {
  const { url, document } = await recipient.linked({ settleRepeats: 1 });
  const fileUrl = await claimed(url);
  await page(fileUrl);
  await document.journalled('sent');
  t.same(await (await visit(fileUrl, range(30_000))).bytes(), document.bytes.subarray(30_000));
  t.same(await (await visit(fileUrl)).bytes(), document.bytes);
  t.equal((await page(fileUrl)).status, 410);
  t.equal((await page(fileUrl, range(0))).status, 410);
  t.equal((await page(url)).status, 410);
  t.same(types(await document.events()).slice(2, 6), ['spent', 'sent', 'resumed', 'repeated']);
});

await t.test('rule 15: copies fetched side by side count as repeats too', async (t) => {
  for (const size of [40_000, 3_000_000]) {
    const { url, document } = await recipient.linked({ size, settleRepeats: 1 });
    const fileUrl = await claimed(url);
    const replies = await Promise.all(Array.from({ length: 6 }, () => visit(fileUrl)));
    await Promise.all(replies.map((reply) => reply.read()));
    t.equal(replies.filter(({ length }) => length === size).length, 2);
    t.equal((await document.events('repeated')).length, 1);
  }
});

await t.test('rule 15: the window closes, and 0s turns it off', async (t) => {
  for (const settleWindowMs of [0, 1_000]) {
    const { url, document } = await recipient.linked({ settleWindowMs });
    const fileUrl = await claimed(url);
    await page(fileUrl);
    await document.journalled('sent');
    if (settleWindowMs > 0) {
      await waitFor(
        async () => (await page(fileUrl, { method: 'HEAD' })).status === 410,
        'the window',
      );
    }
    t.same([(await page(fileUrl)).status, (await page(fileUrl, range(9))).status], [410, 410]);
  }
});

await t.test('rule 17: a slow 5 MB download dropped at 60% is seen as broken', async (t) => {
  const { url, document } = await recipient.linked({ size: 5_000_000 });
  const reply = await visit(await claimed(url));
  for (let bytes = 50_000; bytes <= 3_000_000; bytes += 50_000) {
    await reply.read(bytes);
    await sleep(25);
  }
  reply.drop();
  const [{ bytes }] = await document.journalled('interrupted');
  t.equal(await document.standing(), 'free 1');
  t.ok(bytes >= 3_000_000 && bytes < 5_000_000, `${bytes} bytes`);
});

await t.test('rule 17: under 1 MB leaves the issuer for a client that reads nothing', async (t) => {
  const { url, document } = await recipient.linked({ size: LARGE, leaseMs: 2_000 });
  const reply = await visit(await claimed(url));
  await sleep(1_000);
  const arrived = await reply.arrivedBytes();
  reply.drop();
  const [{ bytes }] = await document.journalled('interrupted');
  t.ok(bytes - arrived < 1_000_000, `${bytes - arrived} bytes were unsent`);
});
