import t from 'tap';
import { createAddressJudge } from '../../services/watchdog/webhook/address-judge.ts';
import { judgeWebhook } from '../../services/watchdog/webhook/judge-webhook.ts';

const url = 'https://talon.example.com/telegram/webhook';
const expected = { url, hasCertificate: false, allowedUpdates: ['message', 'callback_query'] };
const set = { ...expected, wanted: false, failure: null, setAt: new Date() };

function judge(changes: object, evidence: object = {}) {
  const info = {
    url,
    ip_address: '203.0.113.10',
    has_custom_certificate: false,
    allowed_updates: ['callback_query', 'message'],
    pending_update_count: 0,
    ...changes,
  };
  return judgeWebhook({ info, expected, record: set, isAddressForeign: false, ...evidence });
}
const hijack = (host: string, difference: string) => ({ state: 'hijacked', host, difference });

await t.test('each difference from what the webhook should be is named', async (t) => {
  const own = 'talon.example.com';
  t.same(judge({}), { state: 'ok' });
  t.same(judge({ url: '' }), { state: 'removed' });
  t.same(judge({ url: `${url}2` }), hijack(own, 'url'));
  t.same(judge({ has_custom_certificate: true }), hijack(own, 'certificate'));
  t.same(judge({ allowed_updates: ['message'] }), hijack(own, 'allowed_updates'));
  t.same(judge({ allowed_updates: undefined }), hijack(own, 'allowed_updates'));
  t.same(judge({}, { isAddressForeign: true }), hijack('203.0.113.10', 'ip_address'));
});

await t.test('a new appliance, a new domain and a silent Postgres are told apart', async (t) => {
  const old = { url: 'https://old.example.com/telegram/webhook' };
  t.same(judge(old, { record: { ...set, setAt: null } }), { state: 'unset' });
  t.same(judge(old, { record: { ...set, ...old } }), hijack('old.example.com', 'outdated'));
  t.same(judge({}, { record: { ...set, ...old } }), { state: 'ok' }, 'set a moment ago');
  t.same(judge(old, { record: undefined }), hijack('old.example.com', 'url'));
});

await t.test("only a plain, short host is kept of a stranger's URL", async (t) => {
  for (const [written, host] of [
    ['https://name:word@Stranger.example:8443/123:token?x#y', 'stranger.example'],
    ['stranger.example/123:token', 'stranger.example'],
    ['https://пример.example/', 'xn--e1afmkfd.example'],
    ['https://a"{b}`.example/', 'a--b--.example'],
    [`https://${'a'.repeat(200)}.example/`, `...${'a'.repeat(69)}.example`],
    ['https://a b/', 'unreadable'],
  ] as const) {
    t.same(judge({ url: written }), hijack(host, 'url'));
  }
});

function verdicts() {
  const state = { now: 0, answer: ['203.0.113.10'] as string[] | undefined };
  const resolve = async () => {
    if (!state.answer) throw new Error('ETIMEOUT');
    return state.answer.map((address) => ({ address, ttl: 300 }));
  };
  const judge = createAddressJudge('talon.example.com', resolve, () => state.now);
  return (seconds: number, address: string, ...answer: [string[] | undefined] | []) => {
    state.now = seconds * 1000;
    if (answer.length > 0) state.answer = answer[0];
    return judge(address);
  };
}

function world() {
  const judge = verdicts();
  return async (...given: Parameters<typeof judge>) => (await judge(...given)) === 'foreign';
}

await t.test('an unknown address is doubted at once, and hopping wins no time', async (t) => {
  const judge = verdicts();
  t.equal(await judge(0, '198.51.100.9'), 'doubted');
  t.equal(await judge(200, '198.51.100.8'), 'doubted');
  t.equal(await judge(320, '198.51.100.7'), 'foreign');
  t.equal(await judge(330, '198.51.100.6'), 'foreign');
  t.equal(await judge(340, '203.0.113.10', undefined), 'accepted');
});

await t.test('an address is foreign once a fresh answer lacks it too', async (t) => {
  const isForeign = world();
  t.notOk(await isForeign(0, '203.0.113.10'));
  t.notOk(await isForeign(10, '198.51.100.9'));
  t.notOk(await isForeign(300, '198.51.100.9'));
  t.ok(await isForeign(320, '198.51.100.9'));
  t.ok(await isForeign(330, '198.51.100.9', undefined), 'trouble with DNS does not clear it');
  t.notOk(await isForeign(340, '203.0.113.10'));
});

await t.test('a changed record raises no alarm, whoever learns of it first', async (t) => {
  const telegramFirst = world();
  t.notOk(await telegramFirst(0, '203.0.113.20'));
  t.notOk(await telegramFirst(310, '203.0.113.20', ['203.0.113.20']));
  const weFirst = world();
  await weFirst(0, '203.0.113.10');
  t.notOk(await weFirst(10, '203.0.113.10', ['203.0.113.20']));
  t.notOk(await weFirst(3_600, '203.0.113.10'));
  await weFirst(7_300, '203.0.113.10');
  t.ok(await weFirst(7_700, '203.0.113.10'), 'but an old address is not ours for ever');
});

await t.test('no answer, or only an inside one, accuses nobody', async (t) => {
  for (const answer of [undefined, [], ['127.0.1.1'], ['10.0.0.5']]) {
    const isForeign = world();
    await isForeign(0, '203.0.113.10', answer);
    t.notOk(await isForeign(9_000, '203.0.113.10'));
  }
});
