import { writePolicies } from '../../support/stack.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, disturbedSince } from '../operator/docker.ts';
import type { Step } from './step.ts';

export const policy: Step = {
  promise: 'an edited policy replaces only the services that read it',
  async run(t, { pulumi, layout }) {
    const before = await containers();
    await writePolicies(layout.policiesDir, { links: { ttl: '2h' } });
    await pulumi.up();
    t.same(await disturbedSince(before), ['bot', 'inbox'], 'the replaced containers');

    const { document } = await (await openOffice()).linked();
    const [{ at, expiresAt }] = await document.journalled('issued');
    const minutes = Math.round((Date.parse(expiresAt) - Date.parse(at)) / 60_000);
    t.equal(minutes, 120, 'nginx finds the new bot, whose links follow the edit');
  },
};
