import { openOffice } from '../operator/appliance.ts';
import { containers, disturbedSince, docker } from '../operator/docker.ts';
import { imageId, openRegistry } from '../operator/registry.ts';
import { openReleases } from '../operator/releases.ts';
import type { Step } from './step.ts';

const AS_VERSION_99 = `RUN printf '#!/bin/sh\\necho "postgres (PostgreSQL) 99.1"' >/usr/local/sbin/postgres \\
  && chmod +x /usr/local/sbin/postgres`;

export const postgresVersion: Step = {
  promise: 'another major version of Postgres is refused before anything stops',
  async run(t, site) {
    const { pulumi } = site;
    const { images, release } = await openRegistry(t, site);
    const releases = await openReleases(site, (await openOffice()).apiKey);
    const before = await containers();
    await release('postgres', AS_VERSION_99);
    const refusal = /The data is from Postgres \d+, and the image \S+ is Postgres 99/;

    // The operator raises one pin and lowers another, and then upgrades.
    const pins = { postgres: images.postgres.replace('stable', '99'), nginx: 'nginx:1.2' };
    await docker(['tag', images.nginx, pins.nginx]);
    await docker(['pull', images.postgres]);
    await docker(['tag', images.postgres, pins.postgres]);
    await docker(['push', pins.postgres]);
    await pulumi.configure({ images: JSON.stringify({ ...images, ...pins }) });

    const up = await pulumi.attemptUp();
    t.ok(up.failed, '`pulumi up` fails');
    t.match(up.all, refusal, 'and says why');
    t.match(up.all, /images\.nginx is nginx:1\.2, and this version/, 'an old pin is reported');

    const upgrade = await releases.upgrade();
    t.match(upgrade.all, refusal, 'so does `talon upgrade`');
    t.match(upgrade.all, /The upgrade failed, and Talon still runs/);
    t.same(await disturbedSince(before), [], 'no service was touched');
    t.same(JSON.parse(await pulumi.run('config', 'get', 'images')), images, 'the pins are back');
    t.equal(await imageId(images.postgres), before.postgres.Image, 'and so is the tag');
    await docker(['image', 'rm', ...Object.values(pins)]);
  },
};
