import { sql } from 'slonik';
import type { Test } from 'tap';
import { ask, buttons, invite, upload } from '../../bot/telegram.ts';
import { download } from '../../support/visitor.ts';
import { cancelOf, type Rig } from './rig.ts';

export async function asking(t: Test, rig: Rig) {
  const { stack, redis, telegram, request, until } = rig;
  const link = (name: string | number) => stack.siteUrl(`/video.mp4?v=${name}`);
  const waitingJobs = (count: number) =>
    until(async () => (await redis.llen('media:video:wait')) === count, `${count} waiting jobs`);
  await stack.stop('worker');
  t.afterEach(async () => {
    await stack.database.query(sql.unsafe`update media_requests set cancelled = true`);
    await rig.atRest();
    await waitingJobs(0);
  });

  await t.test('only those whom the policy allows may fetch, or are told of it', async (t) => {
    const [stranger, client] = [stack.chat(77), await rig.client()];
    for (const text of [link(1), '/track a - b', '/settings']) {
      t.match((await ask(stranger, text)).text, 'only for the office’s clients');
    }
    t.notMatch((await ask(stranger, '/help')).text, /track/);
    t.match((await ask(client, '/help')).text, /link to a video[^]*\/track[^]*\/settings/);
    t.equal(await rig.count('media_fetches'), 0);
  });

  await t.test('what must not be fetched is answered, and never stored', async (t) => {
    const chat = await rig.client();
    const before = await rig.count('media_requests');
    const { url: invitation } = await invite(stack, 'second', 'Second Example');
    for (const [text, answer] of [
      [`${stack.publicUrl}/d/${'aB'.repeat(16)}`, 'That is a private link'],
      [`/track ${stack.publicUrl}/api/v1/documents`, 'office’s own address'],
      [link(1).replace('//', '//user:hunter2@'), 'a login or a password'],
      ['ftp://files.example/clip.mp4', 'cannot open that address'],
      [link('x'.repeat(2_100)), 'too long'],
      [`${link(1)} ${link(2)}`, 'one link in a message'],
      ['/track --version', 'with a dash between them'],
      [`Your invitation: ${invitation}`, 'Second Example'],
    ]) {
      t.match((await ask(chat, text)).text, answer);
    }
    t.equal(await rig.count('media_requests'), before);
    t.notMatch(await stack.logs(), 'hunter2');
  });

  await t.test('a redelivered update makes one request', async (t) => {
    const chat = await rig.client();
    const sent = await request(chat, link('aB'.repeat(16)));
    await telegram.post(`/users/${chat.telegramId}/redeliveries`, { times: 3 });
    t.match(await sent.messages(), [{ text: /Place in the queue: 1$/ }]);
    t.equal((await sent.messages()).length, 1);
  });

  await t.test('the limits of a queue and of an account hold under a rush', async (t) => {
    const chats = await Promise.all(Array.from({ length: 7 }, () => rig.client()));
    const rush = await Promise.all(chats.map((chat, index) => request(chat, link(`r${index}`))));
    t.same(rush.map(({ first }) => /queue: \d|queue is full/.exec(first.text)![0]).sort(), [
      ...Array(3).fill('queue is full'),
      ...[1, 2, 3, 4].map((place) => `queue: ${place}`),
    ]);
    await waitingJobs(4);
    t.equal(await telegram.metric('talon_media_queue_depth{queue="video"}'), 4);
    t.equal(await telegram.metric('talon_media_queue_limit{queue="video"}'), 4);
    t.ok((await telegram.metric('talon_media_oldest_waiting_seconds{queue="video"}')) > 0);

    const admitted = rush.findIndex(({ first }) => cancelOf(first));
    const chat = await rig.client();
    t.match((await ask(chat, link(`r${admitted}`))).text, 'Place', 'sharing needs no room');
    t.match((await ask(chat, '/track A — B')).text, 'queue: 1', 'music has its own queue');
    t.match((await ask(chat, link(`r${admitted}`))).text, 'as one person may (2)');
  });

  await t.test('only its owner cancels a request, and the job stays for others', async (t) => {
    const [one, other] = [await rig.client(), await rig.client()];
    const [first, shared] = [await request(one, link('c')), await request(other, link('c'))];
    const behind = await request(one, link('d'));
    await waitingJobs(2);
    await other.tap(shared.first.message_id, cancelOf(first.first)!);
    t.equal(await rig.count('media_fetches'), 2);
    const cancelled = sql.unsafe`select from media_requests where cancelled and wanted is not null`;
    t.notOk(await stack.database.exists(cancelled));

    await first.cancel();
    t.match((await first.messages())[0].text, /v=c/);
    await until(async () => /Cancelled/.test((await first.messages())[0].text), 'the cancel');
    t.equal(await redis.llen('media:video:wait'), 2);
    await shared.cancel();
    await waitingJobs(1);
    await until(async () => /queue: 1/.test((await behind.messages())[0].text), 'a better place');
  });

  await t.test('with Redis full or down the place is kept, and documents go out', async (t) => {
    const { code, chat } = await stack.boundClient();
    const documentId = await upload(stack, code, 'Act.pdf');
    await redis.config('SET', 'maxmemory', '1');
    t.match((await ask(chat, link('full'))).text, 'Place in the queue: 1');
    await until(async () => /OOM/.test(await redis.info('errorstats')), 'Redis to refuse');

    await stack.stop('redis');
    await stack.kill('bot');
    await stack.start('bot');
    const said = async (act: Promise<any>, wanted: (message: any) => unknown) =>
      (await act).messages.find(wanted);
    t.match((await said(chat.send(link('down')), cancelOf)).text, 'Place in the queue: 2');
    const hasUrl = (message) => buttons(message)[0]?.url;
    const message = await said(chat.tap(1, `doc:${documentId}`), hasUrl);
    t.equal((await download(hasUrl(message))).length, 1_500);

    await stack.start('redis');
    await waitingJobs(2);
  });
}
