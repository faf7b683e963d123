import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { waitFor } from '../../../support/wait.ts';
import { PATIENCE_MS } from '../client.ts';
import { statusShows } from './status.ts';
import type { Step } from './step.ts';

export const restore: Step = {
  promise: '--restore on a bare host delivers the documents from before',
  async run(t, life) {
    const { layout, bootstrap, client, safeguards } = life;
    t.match(await life.vps.run('talon backup'), /is saved/, 'a backup');
    const carried = await mkdtemp(join(layout.dir, 'carried-'));
    await life.vps.fetch('/etc/talon/recovery-kit.yaml', carried);
    if (!safeguards)
      await life.vps.fetch('/var/lib/docker/volumes/talon-backups/_data/repository', carried);

    await life.replaceHost();
    const { vps } = life;
    await vps.put(carried, '/root/old');
    const backups = safeguards ? '' : '--backups /root/old/repository';
    const flags = `--restore /root/old/recovery-kit.yaml ${backups}`;
    const shown = await vps.run(`${bootstrap} ${flags}`);
    t.match(
      shown,
      /damaged: 0[^]*Talon is running/,
      'the kit and the backups are all that it needs',
    );
    t.notMatch(shown, /staff invitation/, 'it invites no new admin');

    const paused = () => client.chat.send('/documents').then(({ status }) => status === 200);
    await waitFor(paused, 'the bot', PATIENCE_MS);
    await t.rejects(client.downloadsAll(), /paused/, 'no link is issued during the pause');
    await vps.run('talon resume --yes');
    await client.send(vps);
    t.ok(await client.downloadsAll(), 'then old and new documents arrive');
    t.match(await vps.run('talon backup'), /is saved/, 'the backups go on');
    await statusShows(vps);
  },
};
