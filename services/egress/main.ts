import { Counter, Gauge } from 'prom-client';
import { createHostReach } from '../platform/egress/host-reach.ts';
import { runService } from '../platform/service/run-service.ts';
import { relayMetrics } from './metrics-relay.ts';
import { startProxy } from './proxy.ts';
import { egressSettings } from './settings.ts';
import { VERDICTS } from '../platform/egress/verdict.ts';

await runService({
  name: 'egress',
  schema: egressSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop, routes }) {
    const { appliance, exceptions, upstreamProxy, relayed } = settings;
    const requests = new Counter({
      name: 'talon_egress_requests_total',
      help: "Workers' requests, by what the guard made of them",
      labelNames: ['verdict'],
      registers: [registry],
    });
    for (const verdict of [...VERDICTS, 'too_many']) requests.inc({ verdict }, 0);

    const proxy = await startProxy(
      {
        reach: createHostReach({ appliance, exceptions, upstreamProxy }),
        onVerdict(verdict) {
          requests.inc({ verdict });
          if (verdict !== 'public' && verdict !== 'exception') log.info({ verdict }, 'refused');
        },
        onDrop: () => requests.inc({ verdict: 'too_many' }),
      },
      settings.listen,
    );
    onStop(() => proxy.close());
    new Gauge({
      name: 'talon_egress_connections',
      help: 'Open connections from workers',
      registers: [registry],
      collect() {
        this.set(proxy.connections());
      },
    });
    for (const [path, url] of Object.entries(relayed)) routes.set(path, relayMetrics(url));
    return () => Promise.resolve();
  },
});
