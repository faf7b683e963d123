import { statusShows } from './status.ts';
import type { Step } from './step.ts';

export const updates: Step = {
  promise: 'security updates are on, and a due reboot is reported',
  async run(t, { vps }) {
    const timers = 'systemctl is-active apt-daily.timer apt-daily-upgrade.timer';
    t.equal(await vps.run(timers), 'active\nactive', "apt's timers run");
    // What those timers start. apt's own stamps then say whether each part ran and succeeded.
    await vps.run(
      '/usr/lib/apt/apt.systemd.daily update && /usr/lib/apt/apt.systemd.daily install',
    );
    await t.resolves(
      vps.run('cd /var/lib/apt/periodic && ls update-stamp upgrade-stamp'),
      'apt ran',
    );
    const log = await vps.run('cat /var/log/unattended-upgrades/unattended-upgrades.log');
    t.match(log, /Allowed origins are: .*Debian-Security/, 'and took the security archive');

    // What Debian runs when it has installed a kernel. The report's own timer takes five minutes.
    await vps.run(
      'DPKG_MAINTSCRIPT_PACKAGE=linux-image /etc/kernel/postinst.d/unattended-upgrades',
    );
    await vps.run('systemctl start talon-report-updates.service');
    await t.resolves(
      statusShows(vps, /^WARN +updates .*for a reboot/m),
      '`talon status` asks for one',
    );
  },
};
