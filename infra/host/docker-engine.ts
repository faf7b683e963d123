import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureFile } from './files.ts';
import type { Host } from './host.ts';
import { MINUTE_MS, must } from './runner.ts';
import { readSystem } from './system-checks.ts';

const DATA_VOLUMES = ['talon-postgres', 'talon-documents'];

/**
 * A new Docker 29 keeps images in containerd's store, where the classic builder that a deploy uses
 * has known gaps. An engine that has run keeps its store: a change would hide its containers.
 */
export async function chooseImageStore({ paths }: Host): Promise<void> {
  const config = paths.system('/etc/docker/daemon.json');
  if ([config, paths.system('/var/lib/docker')].some(existsSync)) return;
  await ensureFile(config, '{ "features": { "containerd-snapshotter": false } }\n', 0o644);
}

export async function installPackages(host: Host): Promise<void> {
  // Where the kernel has AppArmor, the engine starts no container without its parser.
  const packages = ['ca-certificates', 'ufw', 'docker.io', 'apparmor', 'unattended-upgrades'];
  if ((await readSystem(host)) === 'debian 13') packages.push('docker-cli');
  const script = 'set -euo pipefail; source "$0"; install_missing_packages "$@"';
  await must(
    host.run,
    ['bash', '-c', script, join(host.paths.checkout, 'infra/host/packages.sh'), ...packages],
    { shown: true, timeoutMs: 30 * MINUTE_MS },
  );
}

export async function startDocker({ run, say }: Host): Promise<void> {
  if ((await run(['docker', 'info'])).ok) return;
  say('==> Starting Docker');
  const advice = 'See why with: journalctl -u docker. Then run ./bootstrap.sh again.';
  await must(run, ['systemctl', 'enable', '--now', 'docker'], { advice });
  await must(run, ['docker', 'info'], { advice });
}

/** Throws when the engine does not answer: "no data" must never be a guess. */
export async function holdsData({ run }: Host): Promise<boolean> {
  const volumes = await must(run, ['docker', 'volume', 'ls', '--quiet']);
  return volumes.split('\n').some((name) => DATA_VOLUMES.includes(name));
}
