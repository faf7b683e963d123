import type { z } from 'zod';
import type { outsideCheckSettings } from '../../services/keeper/check-outside/settings.ts';
import { tlsTarget } from '../../services/platform/http/tls-target.ts';
import type { relaySettings } from '../../services/relay/settings.ts';
import type { Component, NetworkName } from './component.ts';
import { hasMedia, issuerNames, type Deployment } from './deployment.ts';
import type { Placement } from './placement.ts';
import { REDIS_RELAY } from './redis.ts';
import type { Secrets } from './secrets.ts';
import { describeJob, describeService } from './talon-process.ts';

const CHECK = 'outside-check';
/** The SDK's code, and the parts of a few uploads. */
const BUCKET_MIB = 64;

const unique = <T>(items: T[]): T[] => [...new Set(items)];

/** It takes Redis's place on its networks, so that the workers' own still leads nowhere. */
function describeRelay(url: string, networks: NetworkName[], placement: Placement): Component {
  const port = placement.port('redis');
  const service = describeService<z.input<typeof relaySettings>>(
    {
      name: REDIS_RELAY,
      entryPoint: 'services/relay/main',
      settings: { listen: { host: placement.listenHost, port }, target: tlsTarget(url) },
      networks: [...networks, 'outward'],
      memory: { baseMiB: 96, share: 0 },
      after: [CHECK],
    },
    placement,
  );
  return { ...service, ports: [{ number: port, published: false }, ...service.ports] };
}

function withoutPostgres(components: Component[]): Component[] {
  return components
    .filter(({ name }) => name !== 'postgres')
    .map((component) => ({
      ...component,
      networks: unique(component.networks.map((name) => (name === 'postgres' ? 'outward' : name))),
      after: component.after.filter((name) => name !== 'postgres'),
    }));
}

function withRelay(components: Component[], url: string, placement: Placement): Component[] {
  return components.map((component) =>
    component.name === 'redis'
      ? describeRelay(url, component.networks, placement)
      : { ...component, after: component.after.map((n) => (n === 'redis' ? REDIS_RELAY : n)) },
  );
}

function withBucket(components: Component[], issuers: string[]): Component[] {
  return components.map((component) => {
    const { name, mounts, networks, memory, after } = component;
    if (!mounts.some(({ volume }) => volume === 'documents')) return component;
    return {
      ...component,
      networks: unique<NetworkName>([...networks, 'outward']),
      memory: { ...memory, baseMiB: memory.baseMiB + BUCKET_MIB },
      // In a deploy, nothing is stored in the bucket before every issuer can read it there.
      after: [...after, CHECK, ...(name === 'bot' || name === 'office' ? issuers : [])],
    };
  });
}

/** A part that is outside has no component, and those that use it get a way out. */
export function withOutsideParts(
  described: Component[],
  deployment: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component[] {
  const { postgresUrl, bucket } = secrets;
  const redis = hasMedia(deployment) ? secrets.redis : undefined;
  let components = postgresUrl === undefined ? described : withoutPostgres(described);
  if (redis) components = withRelay(components, redis.url, placement);
  if (bucket) components = withBucket(components, issuerNames(deployment.issuers));
  if (!redis && !bucket) return components;
  // As the migrator does for Postgres, it fails a deploy before any service is replaced.
  const check = describeJob<z.input<typeof outsideCheckSettings>>(
    {
      name: CHECK,
      entryPoint: 'services/keeper/check-outside/main',
      settings: { bucket, redis },
      networks: ['outward'],
    },
    placement,
  );
  return [check, ...components];
}
