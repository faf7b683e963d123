import { stat } from 'node:fs/promises';
import { UPGRADE_DIR } from '../../docker/upgrade-signals.ts';
import { ensureFile } from '../files.ts';
import type { Host } from '../host.ts';
import { talonCommand } from '../office-access.ts';
import { journalFile } from './journal.ts';

const UNIT = 'talon-finish-upgrade.service';

/**
 * After a cut during `npm ci` or the build, `talon` cannot start, so a shell puts back the earlier
 * version's folders. Each of the two files is written last, and `dist` comes back last, by a rename.
 */
const MEND_BUILT = [
  'test -e node_modules/.package-lock.json && test -e dist/.built && exit',
  `rm -rf dist node_modules ${UPGRADE_DIR}/draft`,
  `cp -al ${UPGRADE_DIR}/node_modules . && cp -al ${UPGRADE_DIR}/dist ${UPGRADE_DIR}/draft && mv ${UPGRADE_DIR}/draft dist`,
].join('; ');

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
WorkingDirectory=${paths.checkout.replaceAll('%', '%%')}
ExecStartPre=/bin/sh -c '${MEND_BUILT}'
ExecStart=${talonCommand(host, 'upgrade').join(' ')}

[Install]
WantedBy=multi-user.target
`;
  await ensureFile(paths.system(`/etc/systemd/system/${UNIT}`), unit, 0o644);
  // Not started: an upgrade runs this step too.
  const { ok, stderr } = await run(['systemctl', 'enable', UNIT]);
  if (!ok) say(`After a reboot during an upgrade, type talon upgrade: ${stderr.trim()}`);
}
