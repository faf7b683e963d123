import { statusShows } from './status.ts';
import type { Step } from './step.ts';

export const rotation: Step = {
  promise: '`talon rotate` changes the passwords under a running appliance',
  async run(t, { vps, client }) {
    const kit = () => vps.run('sha256sum /etc/talon/recovery-kit.yaml');
    const before = await kit();
    t.match(await vps.run('talon rotate passwords'), /recovery kit has changed/, 'and says so');
    t.not(await kit(), before, 'the kit has them');
    await statusShows(vps);
    t.ok(await client.downloadsAll(), 'documents arrive');
  },
};

export const lostSettings: Step = {
  promise: 'lost settings come back from the kit, as docs/backup.md says',
  async run(t, { vps, client, bootstrap }) {
    const config = () => vps.run('cd talon && pulumi config --show-secrets --json');
    const before = await config();
    await vps.run(`set -e
      cp /etc/talon/recovery-kit.yaml /root
      mv /etc/talon /root/talon.old
      mv /var/lib/talon/backend /root/talon-backend.old
      docker ps -aq --filter name=^talon- | xargs -r docker rm --force
      docker network ls -q --filter name=^talon- | xargs -r docker network rm`);
    const shown = await vps.run(`${bootstrap} --restore /root/recovery-kit.yaml`);
    t.match(shown, /has data, which is left as it is/, 'the data is left alone');
    t.equal(await config(), before, 'every setting is back');
    await statusShows(vps);
    t.ok(await client.downloadsAll(), 'documents arrive');
  },
};
