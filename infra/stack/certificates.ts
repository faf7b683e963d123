import type { CertificateSettings } from '../../services/keeper/certificates/settings.ts';
import type { Mount } from './component.ts';
import type { Deployment } from './deployment.ts';
import type { Placement } from './placement.ts';

/** The keeper's part in HTTPS: it watches what nginx serves, and under ACME it provides that. */
export function certificateSettings(
  { publicUrl, acme, caCertificate }: Deployment,
  placement: Placement,
): CertificateSettings | undefined {
  const { protocol, hostname } = new URL(publicUrl);
  if (protocol !== 'https:') return undefined;
  const host = placement.host('nginx');
  if (acme && placement.httpPort === undefined) throw new Error('ACME needs an httpPort');
  return {
    domain: hostname,
    front: { host, port: placement.port('nginx') },
    acme: acme && {
      ...acme,
      caCertificate,
      httpOrigin: `http://${host}:${placement.httpPort}`,
      stateDir: placement.volumeDir('acme'),
      servedDir: placement.volumeDir('certificates'),
    },
  };
}

export function certificateMounts({ acme }: Deployment): Mount[] {
  return acme
    ? [
        { volume: 'acme', writable: true },
        { volume: 'certificates', writable: true },
      ]
    : [];
}
