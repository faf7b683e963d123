import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { POLICY_SCHEMAS } from '../../infra/stack/policies.ts';
import { HOST } from '../../services/domain/access/principal.ts';
import { createKeyWrapper } from '../../services/domain/store/encryption/key-wrapper.ts';
import { createOfficeApp } from '../../services/office/app.ts';
import { createCaller } from '../../services/office/console/caller.ts';
import { createOfficeMetrics } from '../../services/office/metrics.ts';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { createApi } from '../support/api.ts';
import { heldBy, type Lifetime } from '../support/lifetime.ts';
import { startDatabase } from '../support/postgres.ts';
import { TEST_OFFICE } from '../support/stack.ts';

/** The office's API and console on a port of this process. It has no store for documents. */
export async function serveOffice(t: Lifetime) {
  const { owner, connectAs } = await startDatabase(t);
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  heldBy(t).defer(() => void server.close().closeAllConnections());
  const publicUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const written = loadPolicies(POLICY_SCHEMAS);
  const policy = (name: string) => POLICY_SCHEMAS[name].parse(written[name]);
  const registry = new Registry();
  const parts: any = {
    database: await connectAs('talon_office'),
    limits: { policy: policy('documents') },
    keys: createKeyWrapper(randomBytes(32)),
    endpointRules: { appliance: { domain: '127.0.0.1', addresses: [] }, allowsLoopback: true },
    invitations: policy('invitations'),
    passes: policy('inbox').pass,
    batches: policy('batches'),
    reminders: policy('reminders'),
    botUrl: 'https://t.me/example_bot',
    publicUrl,
    office: TEST_OFFICE,
    metrics: createOfficeMetrics(registry),
    monitors: { prometheusUrl: 'http://127.0.0.1:1', alertmanagerUrl: 'http://127.0.0.1:1' },
  };
  server.on(
    'request',
    createOfficeApp({ parts, registry, log: pino({ level: 'error' }) as any }).callback(),
  );
  const host = createCaller(parts, HOST, { address: '192.0.2.1', userAgent: 'test' });
  const { key: apiKey } = await host.call('createKey', { body: { name: 'Test', role: 'admin' } });
  return { owner, connectAs, publicUrl, apiKey, api: createApi(publicUrl, apiKey) };
}

export type ServedOffice = Awaited<ReturnType<typeof serveOffice>>;
