import type { Office } from '../../services/platform/config/settings.ts';
import type { Rules } from './monitoring/rules.ts';
import type { Policies } from './policies.ts';

export const LETS_ENCRYPT = 'https://acme-v02.api.letsencrypt.org/directory';

/** The settings and policies of one appliance. Nothing here is secret. */
export interface Deployment {
  publicUrl: string;
  botUsername: string;
  telegramApiRoot: string;
  /** What stands in for `https://t.me` in invitations and on the download pages. Only the local target sets it. */
  chatRoot?: string;
  /** Whether that is a local Bot API server, which takes files of 2000 MB rather than 50. */
  localBotApi?: boolean;
  office: Office;
  issuers: number;
  /** False leaves out the workers, the egress guard and Redis, and all that watches them. */
  media?: boolean;
  /** Media workers. With none, there is no egress guard either. */
  workers?: number;
  /** Decides how many videos a worker takes at once. */
  hostMemoryMiB?: number;
  /** For tests, which a loaded machine would starve at the usual low priority. */
  workerNiceness?: { video: number; music: number };
  /** False lifts Telegram's rates and the flood limits, for load tests. */
  paced: boolean;
  policies: Policies;
  rules: Rules;
  /** The chat in which the alert bot writes to on-call. */
  alertChatId: number;
  /** Multiplies every timing of the alert rules and of their delivery. Only tests set it. */
  alertTimeScale?: number;
  /** Shorter timers for the watchdog. The keeper's probes keep the webhook's pace. For tests. */
  watch?: { webhookEveryMs: number; canaryEveryMs: number };
  /** False where no watchdog runs, as in most tests. The office then keeps no canary. */
  watched?: boolean;
  /** The host's own public addresses, which workers and subscriptions must not reach. */
  hostAddresses?: string[];
  /** Lets a subscription point at this machine, by plain HTTP too. Only the local target sets it. */
  loopbackSubscribers?: boolean;
  /** With it, clients' files are held until this clamd has scanned them. */
  clamd?: { host: string; port: number };
  /** An RFC 3161 authority, which stamps the journal's daily checkpoint. */
  timestampUrl?: string;
  /** A remote restic repository. By default there is a local one, in the volume `backups`. */
  backupRepository?: string;
  /** As in `03:30`, in the office's zone. */
  backupTime?: string;
  /** Has the keeper get and renew the certificate. The alternative is `Secrets.tls`, never both. */
  acme?: { directoryUrl: string; email?: string };
  /** In PEM: a CA that Talon's processes trust besides the public ones. */
  caCertificate?: string;
}

/** `issuer`, `issuer-2`, `issuer-3`… */
function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => (index ? `${name}-${index + 1}` : name));
}

export const hasMedia = ({ media = true }: Pick<Deployment, 'media'>): boolean => media;

export const issuerNames = (count: number): string[] => numbered('issuer', count);

export function workerNames(deployment: Pick<Deployment, 'media' | 'workers'>): string[] {
  return numbered('worker', hasMedia(deployment) ? (deployment.workers ?? 0) : 0);
}
