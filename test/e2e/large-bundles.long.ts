import { createHash, randomBytes } from 'node:crypto';
import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import t, { type Test } from 'tap';
import { curl } from '../bench/curl.ts';
import { memoryAddedBy } from '../bench/processes.ts';
import { addRecipient, type TestDocument } from '../support/deliveries.ts';
import { addSending, listing } from '../support/sendings.ts';
import { startStack } from '../support/stack.ts';
import { claimed } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { contentsOf } from '../support/zip.ts';

const LIMIT_MEGABYTES = 64;

const stack = await startStack(t, { tls: true, policies: { documents: { maxSize: '5GiB' } } });
t.setTimeout(3_600_000);
t.beforeEach((t) => t.setTimeout(1_800_000));
const recipient = await addRecipient(stack);

/** Kills the issuer once the file has so many bytes, and lets curl resume. Gives the entries. */
async function downloadThroughKill(t: Test, key: string, killAtBytes: number, one: TestDocument) {
  const output = join(stack.dir, 'bundle.zip');
  const fileUrl = await claimed((await recipient.issue(key)).url);
  const before = await memoryAddedBy(stack.pids, async () => {
    const args = ['--limit-rate', String(Math.ceil(killAtBytes / 8))];
    const broken = t.rejects(
      curl(stack, fileUrl, { args, output }),
      'the kill breaks the download',
    );
    await waitFor(async () => (await stat(output)).size > killAtBytes, 'the bytes', 900_000);
    return { broken };
  });
  await stack.stop('issuer', 'SIGKILL');
  await before.result.broken;
  await stack.start('issuer');
  const after = await memoryAddedBy(stack.pids, () =>
    curl(stack, fileUrl, { args: ['--continue-at', '-'], output, status: 206 }),
  );

  for (const [when, { addedMegabytes }] of Object.entries({ before, after })) {
    t.ok(addedMegabytes.issuer > 0, 'growth is seen at all');
    for (const [name, added] of Object.entries(addedMegabytes)) {
      t.ok(added < LIMIT_MEGABYTES, `${when} the kill it adds ${added.toFixed(1)} MB to ${name}`);
    }
  }
  t.match(await one.journalled('sent'), { length: 1, 0: { bytes: one.bytes.length } });
  t.equal(await one.standing(), 'spent 0');
  t.teardown(() => rm(output));
  return contentsOf(output);
}

await t.test('a bundle of 500 documents resumes after a kill, in flat memory', async (t) => {
  const { key, documents } = await addSending(stack, recipient.code, Array(500).fill(400_000));
  t.same(await downloadThroughKill(t, key, 80e6, documents[250]), listing(documents));
});

await t.test('a bundle past 4 GiB resumes after a kill, in flat memory', async (t) => {
  const { id, key, documents } = await addSending(stack, recipient.code, [1_000]);
  const hash = createHash('sha256');
  async function* pieces() {
    for (let count = 0; count < 4_400; count++) {
      const piece = randomBytes(1e6);
      hash.update(piece);
      yield piece;
    }
  }
  const upload = (name: string, body: RequestInit['body']) =>
    fetch(
      `${stack.publicUrl}/api/v1/clients/${recipient.code}/documents?name=${name}&sending=${id}`,
      {
        method: 'POST',
        headers: { authorization: `Bearer ${stack.apiKey}` },
        body,
        duplex: 'half',
      },
    ).then((answer) => answer.json());
  const added = [await upload('scan.tiff', pieces()), await upload('note.txt', 'Past 4 GiB')];
  t.equal(added[0].sha256, hash.digest('hex'));
  t.same(await downloadThroughKill(t, key, 2e9, documents[0]), [
    ...listing(documents),
    ...added.map(({ name, sha256 }) => ({ name, sha256 })),
  ]);
});
