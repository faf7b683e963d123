import { randomUUID } from 'node:crypto';
import { containers, disturbedSince, docker, logsOf } from '../operator/docker.ts';
import { imageId, openRegistry } from '../operator/registry.ts';
import type { Step } from './step.ts';

export const prune: Step = {
  promise: 'a deploy works after `docker image prune -a`',
  async run(t, site) {
    const { checkout, pulumi } = site;
    const { images } = await openRegistry(t, site);
    await docker(['image', 'prune', '--all', '--force']);
    await t.rejects(imageId(images.restic), 'an image that only a build needs is gone');
    const mark = `version ${randomUUID()}`;
    await checkout.edit('services/keeper/main.ts', (text) => `console.log('${mark}');\n${text}`);
    await pulumi.up();
    t.match(await logsOf('keeper'), mark, 'new code is built on it all the same');

    const before = await containers();
    await docker(['rm', '--force', '--volumes', 'talon-keeper']);
    await docker(['system', 'prune', '--all', '--force']);
    await t.rejects(imageId(before.keeper.Image), "one of Talon's own images is gone");
    await pulumi.up();
    t.same(await disturbedSince(before), ['keeper'], 'it is built again, with no change of code');
    await t.resolves(pulumi.up('--expect-no-changes'), 'once');
  },
};
