import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { tapForLink } from '../../support/deliveries.ts';
import { writeFolder } from '../../support/folder.ts';
import { allSealed } from '../../support/seal.ts';
import { addSending } from '../../support/sendings.ts';
import { download } from '../../support/visitor.ts';
import { signInByPass } from '../../support/web-inbox.ts';
import { SIZE_BYTES } from '../measurements/deliveries.ts';
import { accepted, type Round } from './round.ts';

/** One sending, from the files on staff's disk to its proof. */
export async function handOver({ rig: { stack }, name, talon, member, time, sized }: Round) {
  const count = sized(500);
  const { code, chat } = await stack.boundClient();
  const names = Array.from({ length: count }, (_, at) => `Акт ${at}.pdf`);
  const files = Object.fromEntries(names.map((file) => [file, randomBytes(SIZE_BYTES)]));
  const dir = await writeFolder(join(stack.dir, `sending-${name}`), files);

  await time('Send 500 files: command line', () =>
    talon('send', code, ...names.map((file) => join(dir, file))),
  );
  const { id, key } = await time('Send 500 files: API', () =>
    addSending(stack, code, Array(count).fill(SIZE_BYTES)),
  );

  const pass = await accepted(stack.api.post(`/clients/${code}/passes`, {}));
  const visitor = await time('Sign in with a pass', () => signInByPass(pass.body));
  const inbox = await time('List them: web inbox', () => accepted(visitor.open()));
  await time('Their link: web inbox', () => accepted(visitor.submit(inbox.form('Download all'))));
  const { url } = await time('Their link: bot', () => tapForLink(chat, key));
  const zip = await time('Download them as one ZIP', () => download(url));
  assert.ok(zip.length > count * SIZE_BYTES, 'the length');
  await time('Confirm them: bot', () => accepted(chat.tap(1, `got:${key}`)));
  await time('Who is behind: command line', () => talon('behind'));

  await allSealed(stack);
  const proof = join(dir, 'proof.json');
  await time('Their proof: API', () => accepted(stack.api.get(`/sendings/${id}/proof`)));
  await time('Their proof: console', () => accepted(member.get(`/sendings/${id}/proof`)));
  await time('Their proof: web inbox', () => accepted(visitor.open(`/my/proof-files/${id}`)));
  await time('Their proof: command line', () => talon('sending', 'proof', id, proof));
  await time('Verify it: command line', () => talon('verify', proof));
}
