import { readFile } from 'node:fs/promises';
import { download } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, docker, linesOf, psql } from '../operator/docker.ts';
import { imageId, openRegistry } from '../operator/registry.ts';
import { openReleases } from '../operator/releases.ts';
import type { Step } from './step.ts';
import { servedCertificate } from './up.ts';

const DEADLINE_MS = 900_000;

/** The process group that the command has detached. */
async function detachedBy(pid: number) {
  const children = await readFile(`/proc/${pid}/task/${pid}/children`, 'utf8');
  return Number(children.split(' ')[0]);
}

export const interruptedUpgrade: Step = {
  promise: 'an upgrade outlives its SSH session, and one that is killed finishes on a second run',
  async run(t, site) {
    const office = await openOffice();
    const registry = await openRegistry(t, site);
    const releases = await openReleases(site, office.apiKey);
    const { document, url } = await office.linked();
    const earlier = await containers();
    const [nginx, base] = [await registry.release('nginx'), await registry.release('base')];
    const table = `added_${Date.now()}`;
    const commit = await releases.publish({
      [`services/migrations/9000-${table}.sql`]: () => `create table ${table} ();\n`,
    });

    const { length } = await releases.log();
    const logs = (pattern: RegExp) =>
      waitFor(
        async () => pattern.test((await releases.log()).slice(length)),
        `${pattern}`,
        DEADLINE_MS,
      );
    const session = releases.upgrade();
    await logs(/Backing up/);
    const group = await detachedBy(session.pid!);
    process.kill(-session.pid!, 'SIGHUP');
    t.equal((await session).signal, 'SIGHUP', 'the session is dropped');
    t.match((await releases.upgrade()).all, /already running/, 'and the upgrade goes on');

    const hasMigrated = async () => psql(`select name from migrations where name ~ '${table}'`);
    await waitFor(hasMigrated, 'the migration', DEADLINE_MS);
    await waitFor(async () => (await containers()).nginx, 'a new nginx', DEADLINE_MS);
    process.kill(-group, 'SIGKILL');
    await t.rejects(servedCertificate(), /ECONNREFUSED/, 'killed, it leaves the site closed');

    const { exitCode, all } = await releases.upgrade();
    t.equal(exitCode, 0, 'the second run succeeds');
    t.match(all, `Talon is upgraded, and runs ${commit.slice(0, 7)}`, 'with the new code');
    const now = await containers();
    t.equal(now.nginx.Image, nginx, 'an image was pulled again');
    const built = linesOf(await docker(['history', '--quiet', '--no-trunc', now.office.Image]));
    t.ok(built.includes(base), "and so was the base of Talon's own");
    await t.rejects(imageId(earlier.office.Image), 'the earlier application image is removed');
    t.equal(await psql("select datname from pg_database where datname ~ 'upgrade'"), '', 'no copy');
    t.same(await download(url), document.bytes, 'an earlier link works');
    await t.resolves(site.pulumi.up('--expect-no-changes'), 'nothing is left to deploy');
  },
};
