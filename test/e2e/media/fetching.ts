import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { blobPath } from '../../../services/domain/store/disk/file-blobs.ts';
import { DELETION_LOCK } from '../../../services/domain/store/upkeep/deletion-lock.ts';
import { ask, buttons, documentIds } from '../../bot/telegram.ts';
import { call } from '../../support/api.ts';
import { download, page, sha256 } from '../../support/visitor.ts';
import { fileOf, type Rig } from './rig.ts';

export async function fetching(t: Test, rig: Rig) {
  const { stack, telegram, request, fetched, until } = rig;
  const { database } = stack;
  const fetches = (outcome: string) =>
    telegram.metric(`talon_media_fetches_total{platform="other",outcome="${outcome}"}`);
  const hasWorkDir = async () => {
    const [folder] = await readdir(stack.spoolDir());
    return (await readdir(join(stack.spoolDir(), folder))).length > 0;
  };

  await t.test('A, B and A as audio are three files, and A again is the cached one', async (t) => {
    t.equal(await fetches('done'), 0);
    const chat = await rig.client();
    const a = await fetched(chat, '/video.mp4?v=A');
    const b = await fetched(chat, '/video.mp4?v=B');
    const menu = await ask(chat, '/settings');
    await chat.tap(menu.message_id, 'set:keep:audio');
    const sound = await fetched(chat, '/video.mp4?v=A');
    t.match(sound.audio, { duration: 3, title: /./ });
    const files = await Promise.all([a, b, sound].map(fileOf).map(rig.bytesOf));
    t.equal(new Set(files.map(sha256)).size, 3);
    t.ok(a.caption);

    await chat.tap(menu.message_id, 'set:keep:video');
    await chat.tap(menu.message_id, 'set:captions:false');
    const { first } = await request(chat, `Look: ${stack.siteUrl('/video.mp4?utm_source=x&v=A')}.`);
    t.equal(first.video.file_id, a.video.file_id, 'within the webhook call');
    t.equal(first.caption, undefined);
    t.equal(await fetches('done'), 3);
    t.equal(await telegram.metric('talon_media_cache_hits_total'), 1);
    await rig.atRest();

    await call(`${stack.simulatorUrl}/files/${a.video.file_id}`, { method: 'DELETE' });
    const afresh = await fetched(chat, '/video.mp4?v=A');
    t.ok((await rig.bytesOf(afresh.video)).equals(files[0]), 'a stale id is fetched afresh');
  });

  await t.test('an empty and an endless source fail clearly, and leave nothing', async (t) => {
    const keys = () => database.anyFirst(sql.unsafe`select key from media_cache order by 1`);
    const cached = await keys();
    const [english, russian] = [await rig.client(), await rig.client({ language_code: 'ru' })];
    t.match((await fetched(russian, '/empty.mp4')).text, 'пустой файл');
    t.match((await fetched(english, '/endless.mp4')).text, 'too large. The limit is 60 MB');
    await rig.atRest();
    t.same(await keys(), cached);
    t.same([await fetches('user_error'), await fetches('failed')], [2, 0]);
  });

  await t.test('a block of the server is told as one, and counts towards its alert', async (t) => {
    const blocks = () => telegram.metric('talon_media_blocks_total{platform="other"}');
    t.equal(await blocks(), 0);
    t.match((await fetched(await rig.client(), '/rate-limited')).text, 'the site is blocking me');
    t.same([await blocks(), await fetches('failed')], [1, 1]);
  });

  await t.test('an upright clip comes with its size, duration and thumbnail', async (t) => {
    const { video } = await fetched(await rig.client(), '/portrait.mp4');
    t.match(video, { width: 720, height: 1280, duration: 3, thumbnail: { file_id: /./ } });
    const { parameters } = (await telegram.calls('method=sendVideo')).at(-1);
    t.equal(parameters.supports_streaming, 'true');
    t.equal(await rig.count('media_cache'), 3, 'the cache keeps to its bound');
  });

  await t.test('/track brings audio with its title, performer and cover', async (t) => {
    const sent = await request(await rig.client(), '/track lantern cartel—paper moons');
    t.match((await sent.end()).audio, {
      title: /^Paper Moons$/i,
      performer: /^Lantern Cartel$/i,
      thumbnail: { file_id: /./ },
    });
    await rig.atRest();
  });

  await t.test('a file arrives once after its worker is killed and Redis emptied', async (t) => {
    const sent = await request(await rig.client(), stack.siteUrl('/slow.mp4?seconds=3'));
    const job = () => database.oneFirst(sql.unsafe`select job_id from media_fetches`);
    await until(hasWorkDir, 'the job to start');
    const firstJob = await job();
    await rig.redis.flushall();
    await until(
      async () =>
        (await job()) !== firstJob && (await readdir(join(stack.spoolDir(), await job()))),
      'the second job to start',
    );
    await stack.kill('worker');
    t.ok((await sent.end()).video);
    await rig.atRest();
    t.equal((await sent.messages()).length, 1);
  });

  await t.test('Cancel stops a running job, whose status had shown its progress', async (t) => {
    const sent = await request(await rig.client(), stack.siteUrl('/slow.mp4?seconds=600'));
    await until(async () => /Downloading/.test((await sent.messages())[0].text), 'progress');
    await sent.cancel();
    t.match(await sent.end(), { message_id: sent.first.message_id, text: /Cancelled/ });
    await until(async () => (await rig.redis.llen('media:video:active')) === 0, 'the job to end');
    await rig.atRest();
  });

  await t.test('a file too big for Telegram comes as a link, and is deleted later', async (t) => {
    const chats = [await rig.client(), await rig.client()];
    const url = stack.siteUrl('/large.mp4?mb=54');
    const requests = [await request(chats[0], url), await request(chats[1], url)];
    // Either may be served first: a request waits while its status is being edited.
    const winner = buttons(await requests[0].end()).length > 0 ? 0 : 1;
    const [chat, other] = [chats[winner], chats[1 - winner]];
    const [sent, second] = [requests[winner], requests[1 - winner]];
    const link = await sent.end();
    t.match((await sent.messages())[0].text, 'comes as a one-time link');
    t.match((await second.end()).text, 'no room to keep it', 'two would pass the total');

    const more = await fetched(chat, '/large.mp4?mb=54');
    t.match(more.text, 'all the room that one person has. The oldest is deleted on');

    const stored = await database.one(sql.unsafe`
      select id, encode(sha256, 'hex') as sha256
      from documents join media_files on id = document_id
    `);
    const bytes = await download(buttons(link)[0].url);
    t.same([sha256(bytes), bytes.toString('latin1', 4, 8)], [stored.sha256, 'ftyp']);
    t.ok(bytes.length > 50e6);
    t.same((await chat.send('/documents')).messages.flatMap(documentIds), [stored.id]);
    t.same((await stack.api.get('/documents')).body.documents, [], 'staff do not see it');
    t.match(
      (await other.tap(link.message_id, `doc:${stored.id}`)).messages[0].text,
      'not available',
    );

    const [again] = (await chat.tap(link.message_id, `new:${stored.id}`)).messages.slice(-1);
    const isStored = async () =>
      (await readdir(join(blobPath(stack.documentsDir, stored.id), '..'))).includes(stored.id);
    const keyed = sql.unsafe`select from documents where id = ${stored.id} and wrapped_key <> ''`;
    await database.connect(async (backup) => {
      await backup.query(sql.unsafe`select pg_advisory_lock(hashtext(${DELETION_LOCK}))`);
      await database.query(sql.unsafe`update media_files set expires_at = now()`);
      await until(async () => !(await database.exists(keyed)), 'the key to go');
      t.ok(await isStored(), 'a running backup keeps the file');
      await backup.query(sql.unsafe`select pg_advisory_unlock_all()`);
    });
    await until(async () => (await rig.count('media_files')) === 0, 'the deletion');
    t.notOk(await isStored());
    for (const message of [link, again]) {
      t.match(await page(buttons(message)[0].url), { status: 410, text: /no longer kept.+again/s });
    }
    const { messages } = await chat.tap(link.message_id, `new:${stored.id}`);
    t.match(messages.at(-1).text, /no longer kept.+again/s);
    t.same((await chat.send('/documents')).messages.flatMap(documentIds), []);

    await database.query(sql.unsafe`
      update documents set deleted_at = deleted_at - interval '1h' where id = ${stored.id}
    `);
    const untitled = sql.unsafe`
      select from documents
      where id = ${stored.id} and name || search_name !~ '[[:alpha:]]' and sha256 = ''
    `;
    await until(() => database.exists(untitled), 'its title to be forgotten');
    t.match(await page(buttons(again)[0].url), { status: 410, text: /no longer kept/ });
    await rig.atRest();
  });
}
