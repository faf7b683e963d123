import { join } from 'node:path';
import t from 'tap';
import { memoryAddedBy } from '../bench/processes.ts';
import { download, hashOfFile, upload, writeRandomFile } from '../bench/transfers.ts';
import { addRecipient } from '../support/deliveries.ts';
import { startStack } from '../support/stack.ts';

const SIZE_BYTES = 1e9;
const LIMIT_MEGABYTES = 64;

const stack = await startStack(t, { tls: true });
t.setTimeout(1_800_000);
const recipient = await addRecipient(stack);

await t.test(
  '1 GB goes up and comes down whole, and adds under 64 MB to any process',
  async (t) => {
    t.setTimeout(1_800_000);
    const sent = await writeRandomFile(join(stack.dir, 'sent'), SIZE_BYTES);
    const received = join(stack.dir, 'received');

    const up = await memoryAddedBy(stack.pids, () => upload(stack, recipient.code, sent));
    const { url } = await recipient.issue(up.result);
    const down = await memoryAddedBy(stack.pids, () => download(stack, url, SIZE_BYTES, received));

    t.equal(await hashOfFile(received), await hashOfFile(sent), 'the same bytes');
    t.ok(up.addedMegabytes.office > 0 && down.addedMegabytes.issuer > 0, 'growth is seen at all');
    for (const [what, { addedMegabytes }] of Object.entries({ upload: up, download: down })) {
      for (const [name, added] of Object.entries(addedMegabytes)) {
        t.ok(added < LIMIT_MEGABYTES, `the ${what} adds ${added.toFixed(1)} MB to ${name}`);
      }
    }
  },
);
