import type { StatusPart } from '../../../services/domain/status.ts';
import { dnsFaults } from '../dns-checks.ts';
import type { Host } from '../host.ts';
import { readProgress } from '../progress.ts';
import { isUpgrading } from '../upgrade/journal.ts';
import { readAppliance } from './appliance.ts';
import { readContainers } from './containers.ts';
import { readKeptFiles } from './kept-files.ts';

/** Below this, Postgres and the containers' logs may already be failing to write. */
const FULL_DISK_BYTES = 200e6;

const FREE_SPACE =
  'Free some disk space first: journalctl --vacuum-size=50M; apt-get clean. ' +
  'Then follow rules/runbooks/DiskFull.md';
const GET_CERTIFICATE = 'Get a valid certificate: follow rules/runbooks/NoValidCertificate.md';
const OPEN_PORTS =
  "Talon itself runs. Check that port 443 is open in your provider's firewall, and in: ufw status";

export interface Diagnosis {
  parts: StatusPart[];
  /** The one step that is likeliest to help. */
  next: string | undefined;
}

/**
 * What the host can see for itself, with no help from Talon's services. It changes nothing. There is
 * no diagnosis unless `url` is that of the appliance on this host.
 */
export async function diagnose(
  host: Host,
  url: string | undefined,
  { isReachable }: { isReachable: boolean },
): Promise<Diagnosis | undefined> {
  const appliance = await readAppliance(host);
  if (!appliance || URL.parse(url ?? '')?.hostname !== appliance.domain) return undefined;
  const { publicAddress } = await readProgress(host).catch(() => ({ publicAddress: undefined }));
  const [containers, { findings, freeBytes, hasCertificate }, dns] = await Promise.all([
    readContainers(host, appliance.hasOwnPostgres),
    readKeptFiles(host, appliance),
    isReachable ? [] : dnsFaults(host, appliance.domain, publicAddress),
  ]);
  const steps = [
    freeBytes < FULL_DISK_BYTES && FREE_SPACE,
    // It stops containers on purpose, and starting them by hand would get in its way.
    isUpgrading(host) && 'An upgrade is unfinished. To follow or finish it, run: talon upgrade',
    containers.next,
    // Before the certificate, which cannot be renewed without it.
    dns[0],
    !hasCertificate && GET_CERTIFICATE,
    !isReachable && OPEN_PORTS,
  ];
  return {
    parts: [
      ...containers.parts,
      ...dns.map((text): StatusPart => ({ name: 'dns', state: 'wrong', text })),
      ...Object.entries(findings).map(([name, finding]) => ({ name, ...finding })),
    ],
    next: steps.find(Boolean) || undefined,
  };
}
