import { OPEN_REQUESTS_PER_ADDRESS } from '../stack/nginx/flood-limits.ts';
import { ensureFile } from './files.ts';
import type { Host } from './host.ts';

const UNIT = 'talon-connection-limit.service';
/** A little above nginx's own limit, whose refusal is a page that a person can read. */
export const CONNECTIONS_PER_ADDRESS = OPEN_REQUESTS_PER_ADDRESS + 76;

/**
 * nginx counts a connection against its address only once the headers are whole, so one address
 * that never ends them could take every connection. Published ports bypass ufw; this chain comes
 * before Docker's redirection, and the address type leaves the containers' own calls out.
 */
export function connectionLimitRule(ports: number[]): string {
  return [
    `PREROUTING -t mangle -p tcp --syn -m multiport --dports ${ports.join(',')}`,
    `-m addrtype --dst-type LOCAL -m connlimit --connlimit-above ${CONNECTIONS_PER_ADDRESS} -j DROP`,
  ].join(' ');
}

export async function ensureConnectionLimit({ run, paths, say }: Host): Promise<void> {
  const rule = connectionLimitRule([80, 443]);
  const unit = `[Unit]
Description=Talon: limit the connections from one address
After=ufw.service nftables.service

[Service]
Type=oneshot
RemainAfterExit=yes
ExecStart=/usr/sbin/iptables --wait -A ${rule}
ExecStop=/usr/sbin/iptables --wait -D ${rule}

[Install]
WantedBy=multi-user.target
`;
  await ensureFile(paths.system(`/etc/systemd/system/${UNIT}`), unit, 0o644);
  const { ok } = await run(['systemctl', 'enable', '--now', UNIT]);
  if (!ok) say(`This host sets no limit on connections. See why with: journalctl -u ${UNIT}`);
}
