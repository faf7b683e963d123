import { join } from 'node:path';

// Names and addresses that are reserved for examples. They exist only in the rig's namespaces.
export const DOMAIN = 'talon.example.com';
export const PUBLIC_URL = `https://${DOMAIN}`;
export const VPS_ADDRESS = '203.0.113.10';
/** Telegram, the CA and DNS. */
export const INTERNET_ADDRESS = '203.0.113.1';
export const CLIENT_ADDRESS = '198.51.100.77';

// The egress guard would refuse those, so these two look public. The rig has no way to the real ones.
export const SITE = { host: 'videos.example.net', address: '11.0.0.7', port: 8000 };
export const SITE_URL = `http://${SITE.host}:${SITE.port}`;
/** A second address of the VPS, to which the domain does not lead. */
export const VPS_PUBLIC_ADDRESS = '11.0.0.10';

export const TELEGRAM = { host: 'telegram.example.net', port: 8081 };
export const TELEGRAM_URL = `http://${TELEGRAM.host}:${TELEGRAM.port}`;
export const CA = { host: 'ca.example.net', port: 14000, managementPort: 15000 };
export const ACME_URL = `https://${CA.host}:${CA.port}/dir`;

export const BOT = { token: `700000001:${'Bot-token'.repeat(4)}`, username: 'example_talon_bot' };
export const ALERT_BOT = {
  token: `700000002:${'Alert-bot'.repeat(4)}`,
  username: 'example_alerts_bot',
};
export const ALERT_CHAT_ID = -1001;

export const VPS_NAMESPACE = 'vps';
/** As arguments of `nsenter`. */
export const IN_VPS = [`--net=/run/netns/${VPS_NAMESPACE}`];

/** Everything that a run writes is under its one folder. */
export function layOut(dir: string) {
  return {
    dir,
    /** The process that owns the rig's namespaces, as this machine numbers it. */
    pidFile: join(dir, 'pid'),
    logsDir: join(dir, 'logs'),
    engineDir: join(dir, 'engine'),
    dockerHost: `unix://${join(dir, 'engine/docker.sock')}`,
    cgroup: `/${dir.split('/').at(-1)}`,
    /** Pebble's own certificate, and the root of those that it issues. */
    caFile: join(dir, 'ca.pem'),
    checkoutDir: join(dir, 'checkout'),
    operatorDir: join(dir, 'operator'),
    policiesDir: join(dir, 'operator/policies'),
  };
}
export type Layout = ReturnType<typeof layOut>;
