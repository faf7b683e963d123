import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { claimed, range, sha256, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { openOffice, webhookSets } from '../operator/appliance.ts';
import { containers, disturbedSince, logsOf } from '../operator/docker.ts';
import type { Site, Step } from './step.ts';

/** The download would take this long, which no upgrade does. */
const SECONDS = 1_000;
const BYTES_A_SECOND = 64_000;

/** Edits the source. The answer is what the new version's issuer prints as it starts. */
async function writeNewVersion({ checkout }: Site) {
  const mark = `version ${randomUUID()}`;
  await checkout.edit('services/issuer/main.ts', (text) => `console.log('${mark}');\n${text}`);
  return mark;
}

export const upgrade: Step = {
  promise: 'a download outlives an upgrade at no cost, and the webhook is left alone',
  async run(t, site) {
    const { document, url } = await (await openOffice()).linked(SECONDS * BYTES_A_SECOND);
    const mark = await writeNewVersion(site);
    const [before, sets] = [await containers(), await webhookSets()];

    const fileUrl = await claimed(url);
    const first = await visit(fileUrl, { deadlineMs: SECONDS * 1_000 });
    let upgrading = true;
    const slowClient = async () => {
      for (let second = 1; upgrading && !first.broken; second++) {
        await first.read(second * BYTES_A_SECOND);
        await sleep(1_000);
      }
    };
    await Promise.all([site.pulumi.up().finally(() => (upgrading = false)), slowClient()]);

    t.match(await logsOf('issuer'), mark, 'the new code runs');
    const disturbed = await disturbedSince(before);
    const servers = ['nginx', 'postgres', 'redis'].filter((name) => disturbed.includes(name));
    t.same(servers, [], 'nginx, Postgres and Redis run on');

    t.ok((await first.read()).broken, 'the download was too slow to drain');
    t.match(
      await document.journalled('interrupted'),
      [{ reason: 'issuer-stopped' }],
      'whose fault',
    );
    t.equal(await document.standing(), 'free 0', 'it costs no retry');
    const rest = await waitFor(async () => {
      const reply = await visit(fileUrl, range(first.length));
      return reply.status === 206 && reply.bytes();
    }, 'the resumed download');
    t.equal(sha256(Buffer.concat([first.received, rest])), sha256(document.bytes), 'and resumes');
    t.equal(await document.standing(), 'spent 0', 'to the end');
    t.equal(await webhookSets(), sets, 'the webhook was not set again');
  },
};
