import { setTimeout as sleep } from 'node:timers/promises';
import { UPDATES_PER_WINDOW } from '../../../services/bot/flood-limit.ts';
import { tapForLink } from '../../support/deliveries.ts';
import { download, postClaim } from '../../support/visitor.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, psql } from '../operator/docker.ts';
import { imageId, openRegistry } from '../operator/registry.ts';
import { openReleases } from '../operator/releases.ts';
import type { Step } from './step.ts';

const imagesInUse = async () =>
  Object.fromEntries(Object.entries(await containers()).map(([name, { Image }]) => [name, Image]));

export const failedUpgrade: Step = {
  promise: 'an upgrade that migrates and then delivers nothing goes back, and loses nothing',
  async run(t, site) {
    const office = await openOffice();
    const registry = await openRegistry(t, site);
    const releases = await openReleases(site, office.apiKey);
    const before = {
      commit: await releases.git('rev-parse', 'HEAD'),
      images: await imagesInUse(),
      migrations: await psql('select name from migrations order by name'),
    };
    await registry.release('nginx');
    await releases.publish({
      'services/migrations/9998-added.sql': () => 'create table added ();\n',
      // Every service is healthy, and every link works but the canary's.
      'services/watchdog/canary/walk-link.ts': (text) => text.replace('!== sha256', '=== sha256'),
    });
    await releases.git('pull');

    // An office and a client who never stop, and note what they were told has worked.
    const stored: Awaited<ReturnType<typeof office.add>>[] = [];
    const spent: string[] = [];
    const live = await office.linked();
    let [upgrading, refusals] = [true, 0];
    async function work() {
      for (; upgrading; await sleep(2_000)) {
        try {
          stored.push(await office.add(1_000));
          const url = await office.linkTo(stored.at(-1)!);
          await download(url);
          await stored.at(-1)!.journalled('sent');
          spent.push(url);
        } catch {
          refusals += 1;
        }
      }
    }
    const upgrade = releases.upgrade().finally(() => (upgrading = false));
    const [{ exitCode, all }] = await Promise.all([upgrade, work()]);

    t.equal(exitCode, 1, 'the command fails');
    t.match(all, /is back at \w+\. .*\nThe test download fails at the step "hash"/, 'and says why');
    t.equal(await releases.git('rev-parse', 'HEAD'), before.commit, 'the earlier code is back');
    t.same(await imagesInUse(), before.images, 'and the earlier images');
    t.equal(await imageId(registry.images.nginx), before.images.nginx, 'under their tags');
    t.equal(await psql('select name from migrations order by name'), before.migrations, 'schema');
    t.equal(await psql("select datname from pg_database where datname ~ 'upgrade'"), '', 'no copy');

    t.comment(`${stored.length} stored, ${spent.length} spent, ${refusals} refused`);
    t.ok(spent.length > 0 && refusals > 0, 'the office worked before the site was closed');
    const answers: number[] = [];
    for (const url of spent) answers.push((await postClaim(url)).status);
    t.same([...new Set(answers)], [410], 'every spent link stays spent');
    const lost: string[] = [];
    let { chat } = office;
    for (const [index, { id, bytes }] of stored.entries()) {
      // One account that asked for them all at once would meet the bot's flood limit.
      if (index % (UPDATES_PER_WINDOW / 2) === 0) chat = await office.bindAccount();
      try {
        const { url } = await tapForLink(chat, `doc:${id}`);
        if (!bytes.equals(await download(url))) lost.push(`${id}: other bytes`);
      } catch (error) {
        lost.push(`${id}: ${error.message}`);
      }
    }
    t.same(lost, [], 'every document that was accepted is delivered');
    t.same(await download(live.url), live.document.bytes, 'a live link still works');
  },
};
