import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'slonik';
import { postFiles } from '../../support/incoming.ts';
import { waitFor } from '../../support/wait.ts';
import { signInFromBot } from '../../support/web-inbox.ts';
import { SIZE_BYTES } from '../measurements/deliveries.ts';
import { accepted, DEADLINE_MS, type Round } from './round.ts';

/** One client's files, from their phone to staff's folder. */
export async function takeFiles({ rig: { stack }, name, talon, member, time, sized }: Round) {
  const count = sized(200);
  const { code, chat } = await stack.boundClient();
  const scans = (kind: string) =>
    Array.from(
      { length: count },
      (_, at) => new File([randomBytes(SIZE_BYTES)], `${kind}-${at}.pdf`),
    );
  const stored = (files: number) =>
    waitFor(
      () =>
        stack.database.exists(sql.unsafe`
          select from incoming_files f join clients c on c.id = f.client_id
          where c.code = ${code} having count(*) = ${files}
        `),
      `${files} files`,
      DEADLINE_MS,
    );

  const [inChat, onWeb] = [scans('chat'), scans('web')];
  await time('Take 200 files: bot', async () => {
    for (const file of inChat) await accepted(chat.sendFile(file.name, file));
    await stored(count);
  });
  const visitor = await signInFromBot(stack.publicUrl, chat);
  await time('Take 200 files: web inbox', async () => {
    await accepted(postFiles(stack, visitor, onWeb));
    await stored(2 * count);
  });

  await time('List all 400: command line', () => talon('incoming', 'list', '--client', code));
  await time('Download them as one ZIP: console', () =>
    accepted(member.post('/incoming/archive', { client: code })),
  );
  const dir = join(stack.dir, `pulled-${name}`);
  const pull = () => talon('incoming', 'pull', dir, '--client', code);
  await time('Pull them: command line', pull);
  assert.equal((await readdir(join(dir, code))).length, 2 * count, 'the pulled files');
  await time('Pull again, with nothing new: command line', pull);
}
