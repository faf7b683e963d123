import { once } from 'node:events';
import { createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { connect } from 'node:tls';
import { runService } from '../platform/service/run-service.ts';
import { relaySettings } from './settings.ts';

const CONNECT_DEADLINE_MS = 10_000;
const KEEP_ALIVE_MS = 30_000;
const MAX_CONNECTIONS = 256;

// Carries each connection over TLS to one fixed server. It holds no password and reads nothing of
// what it carries, so nothing that a worker sends can lead it elsewhere.
await runService({
  name: 'redis-relay',
  schema: relaySettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, onStop }) {
    const stopping = new Set<() => void>();
    const server = createServer({ noDelay: true, keepAlive: true }, (near) => {
      const far = connect(settings.target).setNoDelay().setKeepAlive(true, KEEP_ALIVE_MS);
      const cut = (): void => void far.destroy();
      const late = setTimeout(cut, CONNECT_DEADLINE_MS);
      stopping.add(cut);
      far.once('secureConnect', () => clearTimeout(late));
      far.once('error', (error) => {
        if (!far.authorized) log.warn({ error }, 'cannot reach the outside Redis');
      });
      pipeline(near, far, near, () => {
        clearTimeout(late);
        stopping.delete(cut);
        near.destroy();
        cut();
      });
    });
    server.maxConnections = MAX_CONNECTIONS;
    await once(server.listen(settings.listen), 'listening');
    onStop(() => {
      server.close();
      for (const cut of stopping) cut();
    });
    // An outage of Redis is the keeper's to report, and no reason to restart this.
    return () => Promise.resolve();
  },
});
