import { waitFor } from '../../../support/wait.ts';
import { statusShows } from './status.ts';
import type { Step } from './step.ts';

const UPGRADE_DEADLINE_MS = 1_200_000;
const COMMIT = 'git -C project -c user.name=Test -c user.email=test@example.com commit --quiet -m';

export const upgrade: Step = {
  promise: '`talon upgrade` pulls a new commit, and deploys it through the installer',
  async run(t, { vps, client }) {
    await vps.run(`set -e
      git clone --quiet talon project && git -C talon remote set-url origin /root/project
      echo "// A later release." >>project/services/bot/main.ts
      git -C project add --all
      ${COMMIT} Later`);
    t.match(await vps.run('talon upgrade'), /Talon is upgraded/, 'it ends well');
    t.equal(await vps.run('git -C talon log -1 --format=%s'), 'Later', 'on the new commit');
    await statusShows(vps);
    t.ok(await client.downloadsAll(), 'documents arrive');
  },
};

export const rebootInUpgrade: Step = {
  promise: 'an upgrade that has closed the site finishes by itself after a reboot',
  async run(t, { vps, client }) {
    const holds = (test: string, what: string) =>
      waitFor(
        () => vps.run(`${test} && echo yes || { sleep 1; false; }`),
        what,
        UPGRADE_DEADLINE_MS,
      );
    await vps.run(`set -e
      echo "create table added_later ();" >project/services/migrations/9000-added-later.sql
      git -C project add --all
      ${COMMIT} Migrating
      systemd-run --unit=test-upgrade --uid=root --collect --property=KillSignal=SIGKILL talon upgrade`);
    await holds(`grep -q '"hasCopy": true' talon/.upgrade/journal.json`, 'the copy');
    // As a power cut would, so that the upgrade cannot take the shutdown for a failed deploy.
    await vps.run('systemctl stop test-upgrade');
    t.match((await vps.attempt('talon status')).text, /Next: .*talon upgrade/, 'it is unfinished');

    await vps.reboot();
    await holds(
      '! systemctl is-active --quiet talon-finish-upgrade && ! test -e talon/.upgrade',
      'its end',
    );
    const log = await vps.run('tail -n 20 /var/log/talon-upgrade.log');
    t.match(log, /Talon is upgraded/, 'it ends well');
    t.equal(await vps.run('git -C talon log -1 --format=%s'), 'Migrating', 'on the new commit');
    await statusShows(vps);
    t.ok(await client.downloadsAll(), 'documents arrive');
  },
};
