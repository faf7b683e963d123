import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { USERS } from '../../../infra/stack/component.ts';
import { CANARY_DOCUMENT_ID } from '../../../services/domain/canary/canary.ts';
import { call } from '../../support/api.ts';
import { buttonsOf, LARGE } from '../../support/deliveries.ts';
import { download, postClaim, sha256 } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { inKeeper, openOffice, webhookInfo } from '../operator/appliance.ts';
import { docker, linesOf, volumePath } from '../operator/docker.ts';
import { BOT, TELEGRAM_URL } from '../rig/layout.ts';
import type { Site, Step } from './step.ts';
import { httpsWorks } from './up.ts';

/** The hash of every stored file, as it lies on disk. The canary is in no backup, but made anew. */
export async function storedFiles() {
  const dir = await volumePath('documents');
  const hashes: Record<string, string> = {};
  for (const entry of await readdir(dir, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (!entry.isFile() || entry.name === CANARY_DOCUMENT_ID) continue;
    hashes[entry.name] = sha256(await readFile(path));
  }
  return hashes;
}

/** Leaves the operator the stack's config and a copy of the repository, on an empty engine. */
export async function moveToNewHost({ pulumi, layout }: Site) {
  await pulumi.destroy();
  const carried = join(layout.operatorDir, 'repository');
  await $`mv ${await volumePath('backups')}/repository ${carried}`;
  await docker(['volume', 'rm', ...linesOf(await docker(['volume', 'ls', '--quiet']))]);

  await docker(['volume', 'create', 'talon-backups']);
  const volume = await volumePath('backups');
  await $`mv ${carried} ${volume}`;
  await $`chown --recursive ${USERS.talon}:${USERS.talon} ${volume}`;
  await pulumi.up();
  await httpsWorks();
}

export const restore: Step = {
  promise: 'a backup brings a wiped host back whole, with links revoked and issuing paused',
  async run(t, site) {
    const office = await openOffice();
    const documents = [await office.add(1), await office.add(), await office.add(LARGE)];
    const url = await office.linkTo(documents[1]);
    const { staff } = (await office.api.post('/staff/invitations', { name: 'Restored' })).body;
    const listed = async () => (await office.api.get('/documents?limit=1000')).body.documents;
    const before = { rows: await listed(), files: await storedFiles() };

    t.match(await office.talon('backup'), /is saved/, '`talon backup`');
    // The backup has this link as free.
    await download(url);

    await moveToNewHost(site);
    t.equal((await office.api.get('/documents')).status, 401, 'the new host knows nothing');
    t.same(await storedFiles(), {}, 'and has no files');
    await waitFor(async () => (await webhookInfo()).url, 'the webhook');
    await call(`${TELEGRAM_URL}/bot${BOT.token}/deleteWebhook`);

    t.match(await inKeeper('restore', [], office.apiKey), /damaged: 0/, 'the restore');
    t.same(await waitFor(listed, 'the office'), before.rows, 'every document is listed as before');
    t.same(await storedFiles(), before.files, 'every stored file has its hash');
    const { events } = (await office.api.get('/journal?type=restored')).body;
    t.match(events.at(-1), { backupAt: String }, "the journal has the backup's time");
    t.equal((await postClaim(url)).status, 410, 'the spent link did not come back to life');
    t.match(await documents[1].events('revoked'), [{ reason: 'restored' }], 'as it was revoked');
    await waitFor(async () => (await webhookInfo()).url, 'the restore to set the webhook', 180_000);

    const { messages } = await office.chat.tap(1, `doc:${documents[0].id}`);
    t.match(messages.at(-1)?.text, /paused/, 'issuing is paused');
    t.notOk(
      messages.flatMap(buttonsOf).some((button: any) => button.url),
      'and gives no link',
    );
    t.match(await office.talon('resume', '--yes'), `talon staff confirm ${staff.id}`, 'the resume');
    const signIn = async () => (await office.api.post(`/staff/${staff.id}/sign-in-links`)).status;
    t.equal(await signIn(), 403, 'a restored member is held');
    await office.talon('staff', 'confirm', staff.id);
    t.equal(await signIn(), 201, 'until the host confirms them');
    for (const document of documents) {
      const bytes = await download(await office.linkTo(document));
      t.equal(sha256(bytes), sha256(document.bytes), `once resumed, ${bytes.length} bytes arrive`);
    }
  },
};
