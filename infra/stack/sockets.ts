import type { Mount } from './component.ts';
import { issuerNames, type Deployment } from './deployment.ts';
import type { Placement } from './placement.ts';

// Whoever can write to a socket's folder can take the service's place, and hear all that nginx sends
// there: API keys, sessions, the webhook's secret. So each socket has a volume of its own.

export function socketPath(placement: Placement, service: string): string {
  return `${placement.volumeDir(`socket-${service}`)}/${service}.sock`;
}

export const ownSocket = (service: string): Mount => ({
  volume: `socket-${service}`,
  writable: true,
});

/** For nginx alone. To connect to a socket takes no right to write to its volume. */
export function everySocket({ issuers }: Deployment): Mount[] {
  const services = [...issuerNames(issuers), 'bot', 'office', 'inbox'];
  return services.map((service) => ({ ...ownSocket(service), writable: false }));
}
