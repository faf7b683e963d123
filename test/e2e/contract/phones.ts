import { sql } from 'slonik';
import type { Test } from 'tap';
import { LARGE } from '../../support/deliveries.ts';
import { AS_BUNDLES, type addRecipient } from '../../support/parcels.ts';
import type { Stack } from '../../support/stack.ts';
import {
  ANOTHER_NETWORK,
  claimed,
  nonceIn,
  page,
  postClaim,
  sha256,
  visit,
} from '../../support/visitor.ts';

const AGENTS = {
  android:
    'Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.6778.39 Mobile Safari/537.36',
  iPhone:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1',
  iPad: 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Mobile/15E148 Safari/604.1',
  mac: 'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.1 Safari/605.1.15',
};
const as = (agent: string, more = {}) => ({ headers: { 'user-agent': agent, ...more } });

/** Downloads as Telegram's own browsers make them. */
export async function phones(
  t: Test,
  stack: Stack,
  recipient: Awaited<ReturnType<typeof addRecipient>>,
) {
  /** Android's WebView posts the form and drops the file. A dialog may then ask whether to fetch it. */
  async function pressDownload(url: string, nonce: string) {
    const { status, fileUrl, cookie } = await postClaim(url, { nonce, ...as(AGENTS.android) });
    if (status !== 303) throw new Error(`The form got ${status}`);
    (await visit(fileUrl, as(AGENTS.android, { cookie }))).drop();
    return fileUrl;
  }

  for (const size of [40_000, 500_000, LARGE]) {
    await t.test(`rules 10, 14, 15: Android cancels twice, then gets ${size} bytes`, async (t) => {
      const { url, document } = await recipient.linked({ size });
      const nonce = nonceIn((await page(url)).text);
      await pressDownload(url, nonce);
      await pressDownload(url, nonce);
      const fileUrl = await pressDownload(url, nonce);
      const reply = await visit(fileUrl, { from: ANOTHER_NETWORK, ...as(AGENTS.android) });
      t.equal(reply.status, 200, 'the download manager has no cookie, and another network');
      t.equal(sha256(await reply.bytes()), sha256(document.bytes));
      t.equal((await document.journalled('sent')).length, 1);
      t.equal(await document.standing(), 'spent 0');
    });
  }

  await t.test("rule 10: only the claim's own Android agent holds, for a minute", async (t) => {
    const statusAs = async (fileUrl: string, agent: string) =>
      (await page(fileUrl, { method: 'HEAD', from: ANOTHER_NETWORK, ...as(agent) })).status;
    const other = await claimed((await recipient.linked()).url, as(AGENTS.iPhone));
    t.equal(await statusAs(other, AGENTS.iPhone), 403);

    const { url, linkId } = await recipient.linked();
    const fileUrl = await claimed(url, as(AGENTS.android));
    t.equal(await statusAs(fileUrl, AGENTS.android.replace('14', '15')), 403);
    t.equal(await statusAs(fileUrl, AGENTS.android), 200);
    await stack.database.query(sql.unsafe`
      update links set version = version + 1, attempt = jsonb_set(
        attempt::jsonb, '{android,until}', to_jsonb((attempt #>> '{android,until}')::bigint - 60000)
      )
      where id = ${linkId}
    `);
    t.equal(await statusAs(fileUrl, AGENTS.android), 403);
  });

  await t.test('rule 11: Android alone gets the true type, unless it could run', async (t) => {
    const opaque = 'application/octet-stream';
    const types = {
      'act.PDF': 'application/pdf',
      'act.xlsx': 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
      'act.zip': 'application/zip',
      'scan.jpg': 'image/jpeg',
      'clip.mp4': 'video/mp4',
      ...Object.fromEntries(
        ['html', 'xhtml', 'svg', 'xml', 'js', 'apk'].map((ending) => [`act.${ending}`, opaque]),
      ),
    };
    const ofBundle = { 'act.html': 'application/zip' };
    for (const [name, type] of Object.entries(AS_BUNDLES ? ofBundle : types)) {
      const fileUrl = await claimed((await recipient.linked({ name, size: 100 })).url);
      const { headers } = await page(fileUrl, as(AGENTS.android));
      t.has(headers, { 'content-type': type, 'x-content-type-options': 'nosniff' }, name);
      t.match(headers['content-disposition'], /^attachment;/);
      t.equal((await page(fileUrl, as(AGENTS.iPhone))).headers['content-type'], opaque);
    }
  });

  await t.test('iOS is told to save to Files, and of no list and no resuming', async (t) => {
    const { url } = await recipient.linked();
    const words = {
      en: { files: /“Save to Files”/, list: /downloads/i, resuming: /resum/i },
      ru: { files: /«Сохранить в Файлы»/, list: /загрузках/i, resuming: /возобнов/i },
    };
    for (const [language, patterns] of Object.entries(words)) {
      const topics = async (agent: string) => {
        const { text } = await page(`${url}?lang=${language}`, as(agent));
        return Object.keys(patterns).filter((topic) => patterns[topic].test(text));
      };
      t.same(await topics(AGENTS.iPhone), ['files']);
      t.same(await topics(AGENTS.iPad), ['files']);
      t.same(await topics(AGENTS.android), ['list']);
      t.same(await topics(AGENTS.mac), ['list', 'resuming']);
    }
  });
}
