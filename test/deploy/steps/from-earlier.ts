import { randomUUID } from 'node:crypto';
import { controls } from '../../bot/telegram.ts';
import { LARGE } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';
import { download, sha256 } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { inKeeper, openOffice } from '../operator/appliance.ts';
import { docker, WORKERS } from '../operator/docker.ts';
import { SITE_URL, TELEGRAM_URL } from '../rig/layout.ts';
import { moveToNewHost, storedFiles } from './restore.ts';
import { socketsAreApart, spoolsAreApart } from './separation.ts';
import type { Step } from './step.ts';
import { httpsWorks } from './up.ts';

/** Follows `up` when that has deployed an earlier commit. */
export const fromEarlier: Step = {
  promise: "a plain `up` keeps the earlier version's documents, links, videos and backups",
  async run(t, site) {
    const office = await openOffice();
    const { document, url } = await office.linked(LARGE);
    t.match(await office.talon('backup'), /is saved/, 'the earlier version makes a backup');
    const files = await storedFiles();

    const telegram = controls({ simulatorUrl: TELEGRAM_URL } as Stack);
    const askForVideo = () => office.chat.send(`${SITE_URL}/video.mp4?id=${randomUUID()}`);
    const videos = async () => (await office.chat.messages()).filter(({ video }) => video).length;
    const uploads = async () => (await telegram.calls('method=sendVideo')).length;
    // Telegram takes no video until the upgrade is over, so one waits in the spool.
    await telegram.fault({ method: 'sendVideo', answer: 502 });
    await askForVideo();
    await waitFor(uploads, 'a refused upload', 180_000);

    await site.checkout.pull();
    await site.pulumi.up();
    await httpsWorks();
    await t.resolves(site.pulumi.up('--expect-no-changes'), 'one `up` is enough');

    t.same(await storedFiles(), files, 'every stored file has its hash');
    t.equal(sha256(await download(url)), sha256(document.bytes), 'an earlier link works');
    const added = await office.linked();
    t.same(await download(added.url), added.document.bytes, 'and so does a new document');

    await docker(['pause', ...WORKERS.map((name) => `talon-${name}`)]);
    await telegram.clearFaults();
    await t.resolves(
      waitFor(videos, 'the video', 420_000),
      'the waiting video is sent, with no worker',
    );
    await docker(['unpause', ...WORKERS.map((name) => `talon-${name}`)]);
    await askForVideo();
    await t.resolves(
      waitFor(async () => (await videos()) === 2, 'a video', 180_000),
      'a new one too',
    );
    await socketsAreApart(t);
    await spoolsAreApart(t);

    await moveToNewHost(site);
    t.match(
      await inKeeper('restore', [], office.apiKey),
      /damaged: 0/,
      'the earlier backup restores',
    );
    t.same(await storedFiles(), files, 'with every file');
    await waitFor(() => office.talon('resume', '--yes'), 'the office');
    const bytes = await download(await office.linkTo(document));
    t.equal(sha256(bytes), sha256(document.bytes), 'and its document is delivered');
  },
};
