import { stat } from 'node:fs/promises';
import { ensureFile } from '../files.ts';
import type { Host } from '../host.ts';
import { talonCommand } from '../office-access.ts';
import { journalFile } from './journal.ts';

const UNIT = 'talon-finish-upgrade.service';

/**
 * An upgrade stops the services and removes nginx, so Docker brings none of them back after a reboot.
 * This unit runs the upgrade again, which goes on from its journal, or goes back.
 */
export async function ensureFinishAtBoot(host: Host): Promise<void> {
  const { run, paths, say } = host;
  const unit = `[Unit]
Description=Talon: finish an upgrade that a reboot has interrupted
ConditionPathExists=${journalFile(host).replaceAll('%', '%%')}
Wants=network-online.target
After=network-online.target docker.service

[Service]
Type=exec
# Sets HOME, where git, npm and Docker keep their settings.
User=root
# As under sudo: git refuses root another user's checkout without it.
Environment=SUDO_UID=${(await stat(paths.checkout)).uid}
ExecStart=${talonCommand(host, 'upgrade', '--no-git-pull').join(' ')}

[Install]
WantedBy=multi-user.target
`;
  await ensureFile(paths.system(`/etc/systemd/system/${UNIT}`), unit, 0o644);
  // Not started: an upgrade runs this step too.
  const { ok, stderr } = await run(['systemctl', 'enable', UNIT]);
  if (!ok) say(`After a reboot during an upgrade, type talon upgrade: ${stderr.trim()}`);
}
