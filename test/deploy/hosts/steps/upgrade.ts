import { statusShows } from './status.ts';
import type { Step } from './step.ts';

export const upgrade: Step = {
  promise: '`talon upgrade` pulls a new commit, and deploys it through the installer',
  async run(t, { vps, client }) {
    await vps.run(`set -e
      git clone --quiet talon project && git -C talon remote set-url origin /root/project
      echo "// A later release." >>project/services/bot/main.ts
      git -C project add --all
      git -C project -c user.name=Test -c user.email=test@example.com commit --quiet -m Later`);
    t.match(await vps.run('talon upgrade'), /Talon is upgraded/, 'it ends well');
    t.equal(await vps.run('git -C talon log -1 --format=%s'), 'Later', 'on the new commit');
    await statusShows(vps);
    t.ok(await client.downloadsAll(), 'documents arrive');
  },
};
