// What an office needs when its server dies: backups elsewhere, and a monitor that notices. Each is
// either set and tried, or declined in so many words.
import { isLoopback } from '../../services/platform/http/is-loopback.ts';
import { askBackupKeys } from './backup-keys.ts';
import type { Host, Question } from './host.ts';
import { formatFault } from './setting-checks.ts';
import type { Config } from './stack-config.ts';
import { tryBackups } from './try-backups.ts';
import { tryHeartbeat } from './try-heartbeat.ts';

export type SafeguardName = 'backupRepository' | 'heartbeatUrl';

export interface Safeguard {
  name: SafeguardName;
  /** With the settings that go with it. */
  settings: string[];
  /** What is typed, and the flag that is given, to go without it. */
  refusal: { word: string; flag: string };
  /** What going without it means. */
  risk: string;
  introduction: string[];
  question: Omit<Question, 'fault'>;
  /** What is wrong with a typed address, short of trying it. */
  typedFault: (address: string) => string | undefined;
  askRest: (host: Host, address: string) => Promise<Config>;
  trying: string;
  tryOut: (host: Host, config: Config, saved: Config) => Promise<string | undefined>;
  works: string;
}

const urlIn = (address: string): URL | null =>
  URL.parse(address.replace(/^s3:(?!https?:)\/*/, 'https://').replace(/^(s3|rest):/, ''));

/** It would die with the server. Nor could a container reach it, though the installer can. */
function ownAddressFault(host: Host, config: Config, address: string): string | undefined {
  const url = urlIn(address);
  if (!url?.protocol.startsWith('http')) return undefined;
  const isOwn = isLoopback(url) || [config.domain, ...host.addresses].includes(url.hostname);
  return isOwn ? `${url.hostname} is this server itself. Give an address elsewhere` : undefined;
}

const backups: Safeguard = {
  name: 'backupRepository',
  settings: ['backupRepository', 'backupEnv'],
  refusal: { word: 'local', flag: '--local-backups' },
  risk: 'Backups stay on this server, and are lost together with it.',
  introduction: [
    'Where should the nightly backups go? They are encrypted. Choose storage at another provider:',
    '  an S3 bucket:     s3:https://s3.example.com/talon-backups',
    '  a restic server:  rest:https://backups.example.com/talon',
    'Addresses that begin with b2:, azure:, gs: and swift: work too. The keys are asked for next.',
  ],
  question: { message: 'The address, or "local" to risk losing the backups with this server:' },
  typedFault: (address) =>
    urlIn(address)?.username
      ? 'leave the login out of the address, which is not kept secret. It is asked for next'
      : formatFault('backupRepository', address),
  askRest: async (host, address) => ({ backupEnv: await askBackupKeys(host.ask!, address) }),
  trying: "==> Trying the backups' destination, which may take a minute",
  tryOut: async (host, config, saved) =>
    ownAddressFault(host, config, config.backupRepository!) ??
    tryBackups(host, config, { mayInit: config.backupRepository !== saved.backupRepository }),
  works: 'A sample was written there, read back and deleted.',
};

const heartbeat: Safeguard = {
  name: 'heartbeatUrl',
  settings: ['heartbeatUrl'],
  refusal: { word: 'none', flag: '--no-heartbeat' },
  risk: 'There is no heartbeat monitor, so nobody is told if this server dies.',
  introduction: [
    'A dead server cannot send an alert, so an outside monitor should expect a heartbeat from it.',
    "At a monitoring service, make a check that expects a POST each minute, with 5 minutes' grace.",
  ],
  question: {
    message: 'Its address, or "none" to go without (not shown as you type):',
    secret: true,
  },
  typedFault: (address) => formatFault('heartbeatUrl', address),
  askRest: () => Promise.resolve({}),
  trying: '==> Sending a heartbeat',
  tryOut: async (host, config) =>
    ownAddressFault(host, config, config.heartbeatUrl!) ?? tryHeartbeat(host, config.heartbeatUrl!),
  works: 'The monitor took it. Check that it shows there.',
};

export const SAFEGUARDS = [backups, heartbeat];
