import { glob, readFile, writeFile } from 'node:fs/promises';
import { claimed, sha256, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { openOffice } from '../operator/appliance.ts';
import { volumePath } from '../operator/docker.ts';
import type { Step } from './step.ts';

export const flippedByte: Step = {
  promise: 'a stored file with a flipped byte is mended from the backup, and its link works',
  async run(t) {
    const office = await openOffice();
    const { document, url } = await office.linked(300_000);
    t.match(await office.talon('backup'), /is saved/, '`talon backup`');
    const [path] = await Array.fromAsync(
      glob(`${await volumePath('documents')}/**/${document.id}`),
    );
    const sound = await readFile(path);
    await writeFile(path, sound.with(200_000, sound[200_000] ^ 1));

    const fileUrl = await claimed(url);
    const first = await (await visit(fileUrl)).read();
    t.ok(first.broken || first.status >= 500, 'the download fails');
    await waitFor(async () => sound.equals(await readFile(path)), 'the mended file', 180_000);

    const bytes = await (await visit(fileUrl)).bytes();
    t.equal(sha256(bytes), sha256(document.bytes), 'and then the same link gives the document');
    t.same(await document.events('revoked'), [], 'nothing was revoked');
  },
};
