import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UPDATES_REPORT } from '../../services/keeper/probes/host-files.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { dockerName, volumeDir } from '../docker/docker-placement.ts';
import { ensureFile } from './files.ts';
import type { Host } from './host.ts';

const WRITTEN_BY = "Written by Talon's bootstrap.sh, which replaces any edit.";
const SCRIPT = '/usr/local/lib/talon/report-updates.sh';
const UNIT = 'talon-report-updates';
const TIMERS = ['apt-daily.timer', 'apt-daily-upgrade.timer', `${UNIT}.timer`];

const SWITCHES = ['Enable', 'Update-Package-Lists', 'Unattended-Upgrade'].map(
  (name) => `APT::Periodic::${name}`,
);

/** Which packages are updated is left to the system's own defaults, which never reboot. */
const APT_CONFIG = [
  `// ${WRITTEN_BY}`,
  ...SWITCHES.map((name) => `${name} "1";`),
  // Downloaded packages would pile up on the documents' disk.
  'APT::Periodic::CleanInterval "7";',
  '',
].join('\n');

/**
 * No container sees the host's files, so a timer hands the keeper a report. The keeper's own user
 * writes it: root, writing into the volume, would follow any link that the keeper had put there.
 */
function units(): Record<string, string> {
  const report = join(volumeDir('backups'), UPDATES_REPORT);
  const store = `cat >${report}.new && mv ${report}.new ${report}`;
  return {
    [`${UNIT}.service`]: `[Unit]
Description=Talon: tell the keeper whether a reboot is due
After=docker.service

[Service]
Type=oneshot
# Before the first deploy, and early in a boot, there is no keeper to tell. That is no failure.
ExecCondition=docker exec ${dockerName('keeper')} true
ExecStart=/bin/sh -c 'sh ${SCRIPT} | docker exec --interactive ${dockerName('keeper')} sh -c "${store}"'
TimeoutStartSec=60
LogLevelMax=notice
SyslogLevel=notice
`,
    [`${UNIT}.timer`]: `[Unit]
Description=Talon: look for a due reboot

[Timer]
OnBootSec=1min
OnUnitInactiveSec=5min

[Install]
WantedBy=timers.target
`,
  };
}

/** A provider's image may turn the updates off in a file that apt reads later. */
async function switchedOff({ run }: Host): Promise<string[]> {
  const { stdout } = await run(['apt-config', 'dump', 'APT::Periodic']);
  return SWITCHES.filter((name) => stdout.includes(`${name} "0";`));
}

/** Talon works without the updates, so a failure is told here, and later by `talon status`. */
export async function ensureSecurityUpdates(host: Host): Promise<void> {
  const { paths, run, say } = host;
  const write = (path: string, content: string) => ensureFile(paths.system(path), content, 0o644);
  if (await write('/etc/apt/apt.conf.d/99talon-updates', APT_CONFIG)) {
    say("==> Turning on the system's security updates");
  }
  await write(SCRIPT, await readFile(packagePath('infra/host/report-updates.sh'), 'utf8'));
  for (const [name, unit] of Object.entries(units())) {
    await write(`/etc/systemd/system/${name}`, `# ${WRITTEN_BY}\n${unit}`);
  }
  await run(['systemctl', 'daemon-reload']);
  for (const timer of TIMERS) {
    const { ok, stderr } = await run(['systemctl', 'enable', '--now', timer]);
    if (!ok) say(`Security updates need ${timer}, which did not start: ${stderr.trim()}`);
  }
  for (const name of await switchedOff(host)) {
    say(`Security updates stay off: a file in /etc/apt/apt.conf.d sets ${name} to 0.`);
  }
}

/** After a deploy, so that `talon status` need not wait for the timer. */
export async function reportUpdates({ run }: Host): Promise<void> {
  await run(['systemctl', 'start', `${UNIT}.service`]);
}
