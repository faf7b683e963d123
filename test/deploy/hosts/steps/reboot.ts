import { statusShows } from './status.ts';
import type { Step } from './step.ts';

export const reboot: Step = {
  promise: 'after a reboot everything starts by itself, and delivers',
  async run(t, { vps, client }) {
    await vps.reboot();
    await t.resolves(statusShows(vps, /no reboot is due/), 'all works, and no reboot is due');
    t.equal(
      (await vps.attempt('systemctl is-system-running --wait')).text,
      'running',
      'no unit failed',
    );
    t.match(await vps.run('ufw status'), /Status: active/, 'the firewall is on');
    const rules = await vps.run('iptables -t mangle -S PREROUTING');
    t.equal(rules.match(/connlimit-above/g)?.length, 1, 'and so is the connection limit');
    await client.send(vps);
    t.ok(await client.downloadsAll(), 'the old document and a new one arrive');
  },
};
