import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { parseEnv } from 'node:util';
import { hasBackupsVolume } from './backups-volume.ts';
import { readIfPresent } from './files.ts';
import type { Host } from './host.ts';

const SYSTEMS = ['debian 12', 'debian 13', 'ubuntu 24.04'];
const ARCHITECTURES = ['x64', 'arm64'];
/** A 2 GB plan, less what the kernel keeps for itself. */
const MIN_MEMORY_MIB = 1700;
const MIN_FREE_GB = { install: 10, upgrade: 3 };

export async function readMemory({ paths }: Host): Promise<{ ramMiB: number; swapMiB: number }> {
  const text = await readFile(paths.system('/proc/meminfo'), 'utf8');
  const mebibytes = (name: string) =>
    Math.floor(Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0) / 1024);
  return { ramMiB: mebibytes('MemTotal'), swapMiB: mebibytes('SwapTotal') };
}

export async function readSystem({ paths }: Host): Promise<string> {
  const release = parseEnv((await readIfPresent(paths.system('/etc/os-release'))) ?? '');
  return `${release.ID ?? 'an unknown system'} ${release.VERSION_ID ?? ''}`.trim();
}

async function diskFaults(host: Host): Promise<string[]> {
  const { paths, freeBytes } = host;
  const place = ['/var/lib/docker', '/var/lib', '/'].map(paths.system).find(existsSync)!;
  const freeGB = (await freeBytes(place)) / 1e9;
  // A host that is recovering its settings has none, but has the tools and images that take the room.
  const wasInstalled = existsSync(paths.stackConfig) || (await hasBackupsVolume(host));
  const neededGB = MIN_FREE_GB[wasInstalled ? 'upgrade' : 'install'];
  if (freeGB >= neededGB) return [];
  return [`${place} has ${freeGB.toFixed(1)} GB free; expected ${neededGB} GB. Make room.`];
}

async function portFaults({ run }: Host, port: number): Promise<string[]> {
  // Docker can publish a port with no listening socket, so it is asked as well.
  const published = await run(['docker', 'ps', '--format', '{{.Names}} {{.Ports}}']);
  const container = published.stdout
    .split('\n')
    .find((line) => new RegExp(`:${port}->\\d+/tcp`).test(line))
    ?.split(' ')[0];
  if (container === 'talon-nginx') return [];
  if (container) {
    return [`Port ${port} is taken by the container ${container}. Type: docker stop ${container}`];
  }
  const { ok, stdout } = await run(['ss', '-Hltnp', `sport = :${port}`]);
  if (!ok) return [`Port ${port} cannot be checked: ss failed. Type: apt-get install iproute2`];
  if (stdout.trim() === '') return [];
  const program = /users:\(\("([^"]+)"/.exec(stdout)?.[1] ?? 'another program';
  return [`Port ${port} is taken by ${program}. Stop and disable it: Talon needs 80 and 443.`];
}

/** Reads, and changes nothing. */
export async function systemFaults(host: Host): Promise<string[]> {
  const faults: string[] = [];
  if (!host.isRoot) faults.push('This needs root. Type: sudo -i');
  const system = await readSystem(host);
  if (!SYSTEMS.includes(system)) {
    faults.push(`This is ${system}; expected Debian 12, Debian 13 or Ubuntu 24.04.`);
  }
  if (!ARCHITECTURES.includes(host.architecture)) {
    faults.push(`The processor is ${host.architecture}; expected x64 or arm64.`);
  }
  const { ramMiB } = await readMemory(host);
  if (ramMiB < MIN_MEMORY_MIB) {
    faults.push(`This host has ${ramMiB} MiB of memory; expected 2 GB. Take a larger plan.`);
  }
  faults.push(...(await diskFaults(host)));
  for (const port of [80, 443]) faults.push(...(await portFaults(host, port)));
  return faults;
}
