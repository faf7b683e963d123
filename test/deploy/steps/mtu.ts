import { $ } from 'execa';
import { LARGE } from '../../support/deliveries.ts';
import { download, sha256, visit } from '../../support/visitor.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, disturbedSince, docker } from '../operator/docker.ts';
import { PUBLIC_URL, VPS_NAMESPACE } from '../rig/layout.ts';
import type { Step } from './step.ts';

/** The link drops a larger packet and tells nobody. It would let a batch of them through. */
async function setLink(mtu: number, packetsInBatch: number) {
  await $`ip -netns ${VPS_NAMESPACE} link set eth0 mtu ${mtu}`;
  await $`ip link set wire gso_max_segs ${packetsInBatch}`;
}

export const mtu: Step = {
  promise: 'transfers work on a host whose MTU is below 1500',
  async run(t, { pulumi }) {
    const before = await containers();
    await setLink(1_400, 1);
    const form = { method: 'POST', body: 'x'.repeat(10_000), deadlineMs: 5_000 };
    await t.rejects(visit(`${PUBLIC_URL}/d/none`, form), /abort/, 'at 1500, a request hangs');

    await pulumi.up();
    t.notMatch((await disturbedSince(before)).join(), /postgres/, 'Postgres runs on');
    const { document, url } = await (await openOffice()).linked(LARGE);
    t.equal(sha256(await download(url)), sha256(document.bytes), 'a file goes in and out');
    const links = await docker(['exec', 'talon-bot', 'sh', '-c', 'cat /sys/class/net/eth*/mtu']);
    t.match(links, /^1400$/m, "the bot's way out is narrowed too");

    await setLink(1_500, 65_535);
    await pulumi.up();
    t.notMatch(await docker(['network', 'ls']), /talon-\w+-1400/, 'and follows the host back');
  },
};
