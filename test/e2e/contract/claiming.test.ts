import { sql } from 'slonik';
import t from 'tap';
import { JOURNALLED_REFUSALS } from '../../../services/domain/links/rules/refusal.ts';
import { LARGE, metric } from '../../support/deliveries.ts';
import { addRecipient, recallAll } from '../../support/parcels.ts';
import { startStack } from '../../support/stack.ts';
import {
  ANOTHER_NETWORK,
  claimed,
  download,
  nonceIn,
  page,
  postClaim,
  range,
  visit,
} from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

const stack = await startStack(t, { issuers: 2, paced: true });
const recipient = await addRecipient(stack, { language_code: 'en' });
const heading = (html: string) => /<h1>(.*)<\/h1>/.exec(html)![1];

await t.test(
  'rule 6: a robot that fetches the page and follows its links burns nothing',
  async (t) => {
    const { url, document } = await recipient.linked({ name: 'Salary of May.pdf' });
    const row = () =>
      stack.database.one(sql.unsafe`select * from links where document_id = ${document.id}`);
    const before = await row();
    for (let visits = 0; visits < 5; visits++) {
      const { status, text, headers } = await page(url, {
        headers: { 'user-agent': 'TelegramBot' },
      });
      t.equal(status, 200);
      t.equal(headers['set-cookie'], undefined);
      t.equal((await page(url, { method: 'HEAD' })).status, 200);
      for (const [, target] of text.matchAll(/(?:href|src|action)="([^"]*)"/g)) {
        const next = new URL(target, url);
        if (next.origin === stack.publicUrl) t.equal((await page(next.href)).status, 200);
        else t.match(next.href, /^data:|\/t\.me\//);
      }
    }
    t.same(await row(), before);

    const { text, headers } = await page(url);
    const [head, body] = text.split('</head>');
    t.notMatch(head, /Salary|Example Client/);
    t.match(body, 'Salary of May.pdf');
    t.equal(body.match(/<button/g)!.length, 1);
    t.equal(body.match(/<input/g)!.length, 1);
    t.match(headers, {
      'cache-control': 'no-store',
      'content-security-policy': "default-src 'none'",
    });
    t.same(await download(url), document.bytes);
  },
);

await t.test(
  'rule 7: a claim answers 303 to the attempt, which ends in the file name',
  async (t) => {
    const name = 'Счёт №7, ООО "Ромашка" 100%.pdf';
    const { url, document } = await recipient.linked({ name });
    const { status, headers } = await postClaim(url);
    t.equal(status, 303);
    const [, area, secret, last] = headers.location!.split('/');
    t.same([area, decodeURIComponent(last)], ['f', document.name]);
    t.match(secret, /^[0-9A-Za-z]{32}$/);
    t.notMatch(url, secret);
  },
);

await t.test(
  'rule 8: two tabs press Download at once; one wins, the other reads "busy"',
  async (t) => {
    const { url, document } = await recipient.linked();
    const nonces = [nonceIn((await page(url)).text), nonceIn((await page(url)).text)];
    t.not(nonces[0], nonces[1]);
    const answers = await Promise.all(nonces.map((nonce) => postClaim(url, { nonce })));
    const [winner, loser] = answers.sort((a, b) => a.status - b.status);
    t.same([winner.status, loser.status], [303, 409]);
    t.match(heading(loser.text), 'busy');
    t.equal(loser.cookie, undefined);
    t.same(await (await visit(winner.fileUrl)).bytes(), document.bytes);
  },
);

await t.test(
  'rule 8: the same form again leads its holder, and nobody else, to its attempt',
  async (t) => {
    const { url, document } = await recipient.linked();
    const nonce = nonceIn((await page(url)).text);
    const taps = await Promise.all([1, 2, 3, 4].map(() => postClaim(url, { nonce })));
    t.same(
      taps.map(({ status }) => status),
      [303, 303, 303, 303],
    );
    t.equal(new Set(taps.map(({ fileUrl }) => fileUrl)).size, 1);
    t.equal((await document.events('claimed')).length, 1);

    const stranger = await postClaim(url, { nonce, from: ANOTHER_NETWORK });
    t.same(
      [stranger.status, stranger.cookie, stranger.headers.location],
      [403, undefined, undefined],
    );
    const moved = await postClaim(url, {
      nonce,
      from: ANOTHER_NETWORK,
      headers: { cookie: taps[0].cookie! },
    });
    t.equal(moved.fileUrl, taps[0].fileUrl, 'the cookie follows a phone to another network');
    t.equal((await postClaim(url)).status, 409, 'a POST without a nonce is a new claim');
  },
);

await t.test('rule 8: a form whose attempt is over leads to a fresh form', async (t) => {
  const { url, document } = await recipient.linked({ size: LARGE });
  const nonce = nonceIn((await page(url)).text);
  (await visit((await postClaim(url, { nonce })).fileUrl)).drop();
  await document.reaches('free 1');
  const newer = await visit(await claimed(url));
  t.equal((await postClaim(url, { nonce })).status, 409);
  newer.drop();
  await document.reaches('free 2');

  const again = await postClaim(url, { nonce });
  t.equal(again.status, 200);
  t.not(nonceIn(again.text), nonce);
  t.equal(await document.standing(), 'free 2');
});

await t.test(
  'rule 9: each refusal has its status, its words, no button and a way to the bot',
  async (t) => {
    const [busy, spent, revoked, replaced] = await Promise.all(
      [1, 2, 3, 4].map(() => recipient.linked({ leaseMs: 600_000 })),
    );
    const expired = await recipient.linked({ ttlMs: 1 });
    const exhausted = await recipient.linked({ size: LARGE, retryCap: 0 });
    await claimed(busy.url);
    await download(spent.url);
    await recallAll(stack, revoked.document);
    await recipient.issue(replaced.document.key);
    (await visit(await claimed(exhausted.url))).drop();
    await exhausted.document.reaches('exhausted 0');

    const cases = [
      [busy, 409, /busy/],
      [spent, 410, /has been used/],
      [expired, 410, /expired/],
      [exhausted, 410, /no retries left/],
      [revoked, 410, /revoked.*withdrawn/s],
      [replaced, 410, /revoked.*newer link/s],
    ] as const;
    for (const [{ url, document }, status, words] of cases) {
      for (const answer of [await page(url), await postClaim(url)]) {
        t.equal(answer.status, status);
        t.match(answer.text.split('<main>')[1], words);
        t.notMatch(answer.text, /<button|<form/);
        const start =
          document === revoked.document ? '' : `?start=new_${document.key.replace(':', '_')}`;
        t.match(answer.text, `/t.me/${stack.botUsername}${start}"`);
      }
      t.match(heading((await page(`${url}?lang=ru`)).text), /[а-я]/);
    }
  },
);

await t.test(
  'rule 9: a link cut short is unknown, is counted, and leaves the real one alone',
  async (t) => {
    const { url, document } = await recipient.linked();
    const misses = async () =>
      metric(await stack.metrics('issuer'), 'talon_link_misses_total') +
      metric(await stack.metrics('issuer-2'), 'talon_link_misses_total');
    const before = await misses();
    for (const answer of [await page(url.slice(0, -1)), await postClaim(url.slice(0, -1))]) {
      t.equal(answer.status, 404);
      t.match(heading(answer.text), 'incomplete or unknown');
      t.match(answer.text, `/t.me/${stack.botUsername}"`);
    }
    const guesses = Array.from(
      { length: 100 },
      (_, n) => `${stack.publicUrl}/d/${String(n).padStart(32, 'x')}`,
    );
    const answers = await Promise.all(guesses.map((guess) => page(guess)));
    t.same(
      new Set(answers.map(({ status }) => status)),
      new Set([404]),
      '100 at once pass the flood limit',
    );
    t.equal((await misses()) - before, 102);
    t.same(await download(url), document.bytes);
  },
);

await t.test(
  'rule 9: a transfer begun in time finishes, but no request starts after the window',
  async (t) => {
    const { url, document, linkId } = await recipient.linked({
      size: LARGE,
      settleWindowMs: 60_000,
    });
    const expiredAgo = (seconds: number) =>
      stack.database.query(sql.unsafe`
      update links set version = version + 1, expires_at = now() - ${seconds}::int * interval '1 s' where id = ${linkId}
    `);
    const fileUrl = await claimed(url);
    const running = await visit(fileUrl);
    await expiredAgo(1);
    t.equal((await page(url)).status, 410);
    t.equal((await page(fileUrl, range(5, 9))).status, 206);
    await expiredAgo(61);
    t.equal((await page(fileUrl, range(5, 9))).status, 410);
    t.ok((await running.bytes()).equals(document.bytes));
  },
);

await t.test('rule 9: the clock alone expires a link', async (t) => {
  const { url, document } = await recipient.linked({ ttlMs: 1_000 });
  await waitFor(async () => (await page(url)).status === 410, 'the link to expire');
  t.equal(await document.standing(), 'expired 0');
  const stored = sql.unsafe`select state from links where document_id = ${document.id}`;
  t.equal(await stack.database.oneFirst(stored), 'free', 'no sweeper has touched it');
});

await t.test('rule 18: a flood of refusals does not grow the journal without bound', async (t) => {
  const { url, document } = await recipient.linked({ ttlMs: 1 });
  await page(url, { method: 'HEAD' });
  t.same(await document.events('refused'), []);
  await Promise.all(Array.from({ length: 60 }, () => postClaim(url, { from: '127.0.7.1' })));
  const refusals = await document.events('refused');
  t.equal(refusals.length, JOURNALLED_REFUSALS);
  t.match(refusals[0], { reason: 'expired', address: '127.0.7.1' });
});
