import type { Test } from 'tap';
import { writeFolder } from '../support/folder.ts';
import type { Stack } from '../support/stack.ts';
import type { talonWith } from './run-talon.ts';

export async function corrections(
  t: Test,
  { api }: Stack,
  talon: ReturnType<typeof talonWith>,
  dir: string,
) {
  await api.post('/clients', { code: 'mended', name: 'Example Mended' });
  const standing = async () =>
    (await api.get('/documents?client=mended')).body.documents.filter((d) => !d.recalledAt);
  const send = (...args: string[]) => talon('send', 'mended', 'act.p7s', 'act.pdf', ...args);

  await writeFolder(dir, { 'act.pdf': 'wrong', 'act.p7s': 'of wrong' });
  t.match((await send()).stdout, /^Stored act.pdf.*Stored act.p7s.*It is the signature of/s);
  t.match(await send(), { exitCode: 0, stdout: /^Sent before: .*\nSent before: /s, stderr: /^$/ });
  t.match((await send('--note', 'New')).stdout, /are unchanged.*talon sending reword [\w-]{36}/);
  const [, wrong, ...others] = await standing();
  t.same(others, [], 'a rerun makes nothing');

  await writeFolder(dir, { 'act.pdf': '', 'act.p7s': 'of right' });
  t.match((await send()).stderr, 'act.p7s: Not sent, because act.pdf was not.');
  await writeFolder(dir, { 'act.pdf': 'right' });
  t.match((await send()).stderr, `type: talon send mended act.pdf --replaces ${wrong.id}`);
  t.match((await send('--replaces', wrong.id)).stdout, 'which is recalled with act.p7s');
  const [signature, right, ...rest] = await standing();
  t.same([signature.signs, right.replaces, rest], [right.id, wrong.id, []]);

  t.match(await talon('document', 'recall', right.id), {
    stderr: /earlier version will not come back/,
    stdout: /recalled with it: act.p7s.*has not come back/s,
  });
  t.same(await standing(), []);
}
