import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, symlink, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Worker } from 'bullmq';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { QUEUE_PREFIX, RESULT_FILE } from '../../../services/domain/media/job.ts';
import type { Rig } from './rig.ts';

export const DONE = {
  kind: 'done',
  format: 'mp4',
  title: 'Clip',
  performer: null,
  durationSeconds: 1,
  width: 2,
  height: 2,
  hasThumbnail: true,
};

export async function untrustedResults(t: Test, rig: Rig) {
  const { stack, telegram, request, fetched } = rig;
  await stack.stop('worker');
  let work: (folder: string) => Promise<unknown>;
  let jobs = 0;
  const worker = new Worker(
    'video',
    async ({ data }) => {
      jobs += 1;
      const folder = join(stack.spoolDir(), data.fetchId);
      await mkdir(folder);
      return work(folder);
    },
    { connection: rig.redis, prefix: QUEUE_PREFIX },
  );
  t.teardown(() => worker.close(true));
  const leaving = (result: unknown) => async (folder: string) => {
    await writeFile(join(folder, RESULT_FILE), 'the file');
    return result;
  };
  const chat = await rig.client();
  const fetchNew = () => fetched(chat, `/${randomUUID()}`);
  t.beforeEach(() => void (jobs = 0));

  await t.test('a result that is malformed, or a link to another file, is not sent', async (t) => {
    const elsewhere = join(t.testdir({ other: 'not for the chat' }), 'other');
    for (work of [
      leaving({ ...DONE, format: 'html' }),
      (folder) => symlink(elsewhere, join(folder, RESULT_FILE)).then(() => DONE),
    ]) {
      t.match((await fetchNew()).text, 'went wrong on our side');
    }
  });

  await t.test('a title stays text', async (t) => {
    work = leaving({ ...DONE, title: '<b>a</b>\r\n"; ../x\0 evil.example/\u202e' });
    const { caption, caption_entities, video } = await fetchNew();
    t.equal(caption, '<b>a</b> "; ../x evil.example/');
    t.same(caption_entities, [{ type: 'code', offset: 0, length: caption.length }]);
    t.equal(video.file_name, 'b a b x evil example.mp4');
  });

  await t.test('a job that keeps failing is given up', async (t) => {
    work = () => Promise.reject(new Error('crash'));
    t.match((await fetchNew()).text, 'went wrong on our side');
    t.equal(jobs, 3);
  });

  await t.test('one job and one upload serve all, through a 429 and a 502', async (t) => {
    const gate = Promise.withResolvers<void>();
    work = (folder) => gate.promise.then(() => leaving(DONE)(folder));
    const chats = [chat, await rig.client(), await rig.client()];
    const sent = await Promise.all(chats.map((each) => request(each, stack.siteUrl('/shared'))));
    await telegram.fault({ method: 'sendVideo', answer: 429, times: 1 });
    await telegram.fault({ method: 'sendVideo', answer: 502, times: 1 });
    gate.resolve();
    const ends = await Promise.all(sent.map(({ end }) => end()));
    t.equal(new Set(ends.map(({ video }) => video.file_id)).size, 1);
    t.equal(jobs, 1);
    for (const { messages } of sent) t.equal((await messages()).length, 1);
  });

  await t.test('every failed upload of a large file counts towards giving up', async (t) => {
    work = (folder) => writeFile(join(folder, RESULT_FILE), Buffer.alloc(11e6)).then(() => DONE);
    await telegram.fault({ method: 'sendVideo', answer: 502 });
    t.teardown(telegram.clearFaults);
    const sent = await request(chat, stack.siteUrl('/never-taken'));
    const oneTryLeft = sql.unsafe`
      update media_requests set failures = 11, held_until = now()
      where wanted is not null and failures between 2 and 10 and held_until < now() + interval '5s'
    `;
    await rig.until(async () => (await stack.database.query(oneTryLeft)).rowCount, 'two failures');
    const lastPause = sql.unsafe`update media_requests set held_until = now() where failures = 12`;
    await rig.until(async () => (await stack.database.query(lastPause)).rowCount, 'the last try');
    t.match((await sent.end()).text, /could not send the file/);
  });

  await t.test('a folder that no fetch owns is swept', async (t) => {
    const orphan = join(stack.spoolDir(), randomUUID());
    await mkdir(orphan);
    await leaving(null)(orphan);
    await utimes(orphan, 0, 0);
    await t.resolves(rig.until(() => !existsSync(orphan), 'the sweep'));
  });
}
