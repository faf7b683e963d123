import type { Host } from './host.ts';
import { readProgress, recordProgress } from './progress.ts';
import { must } from './runner.ts';

const numbersIn = (text: string, pattern: RegExp): number[] =>
  [...text.matchAll(pattern)].map((match) => Number(match[1]));

/** No one source is enough: sudo drops `SSH_CONNECTION`, and on Ubuntu systemd holds the socket. */
async function findSshPorts({ run, sshPort }: Host): Promise<number[]> {
  const output = async (...command: string[]) => (await run(command)).stdout;
  // The first address of a line is the local one. Loopback listeners are X11 and other forwards.
  const ownedBySshd = /^\S+ +\d+ +\d+ +(?!127\.|\[::1\])\S+:(\d+) .*"(?:sshd|dropbear)[^"]*"/gm;
  const ports = [
    ...numbersIn(await output('ss', '-Hltnp'), ownedBySshd),
    ...numbersIn(await output('sshd', '-T'), /^(?:port |listenaddress \S+:)(\d+)$/gm),
    ...numbersIn(
      await output('systemctl', 'list-sockets', '--no-legend', '--full'),
      /^\S+:(\d+) +sshd?\.socket /gm,
    ),
    ...(sshPort ? [sshPort] : []),
  ];
  return [...new Set(ports)].sort((a, b) => a - b);
}

/** Only ever adds rules, and enables the firewall once: an operator who turns it off is obeyed. */
export async function ensureFirewall(host: Host): Promise<void> {
  const { run } = host;
  const sshPorts = await findSshPorts(host);
  if (sshPorts.length === 0) {
    return host.say('No SSH server was found. The firewall is left alone, to lock nobody out.');
  }
  const rules = await must(run, ['ufw', 'show', 'added']);
  // A rule that the operator wrote for a port, such as one for their own address only, stands.
  const ruled = numbersIn(rules, /^ufw (?:allow|limit) (\d+)(?:\/tcp)?(?: comment .*)?$/gm);
  const narrowed = numbersIn(rules, /^ufw (?:allow|limit) .* port (\d+)\b/gm);
  const active = (await must(run, ['ufw', 'status'])).includes('Status: active');
  for (const port of [...sshPorts, 80, 443]) {
    if (ruled.includes(port) || (active && narrowed.includes(port))) continue;
    await must(run, ['ufw', 'allow', `${port}/tcp`]);
  }
  if ((await readProgress(host)).firewallEnabled) return;
  if (!active) {
    host.say(`==> Closing every port but SSH (${sshPorts.join(', ')}), 80 and 443`);
    await must(run, ['ufw', '--force', 'enable']);
  }
  await recordProgress(host, { firewallEnabled: true });
}
