import { listen } from '../platform/http/server.ts';
import { runService } from '../platform/service/run-service.ts';
import { simulatorSettings } from './settings.ts';
import { createSimulator } from './simulator.ts';
import { createSampleSite } from './site/sample-site.ts';

/** Short, because the web chat's event streams and hung calls never end by themselves. */
const DRAIN_MS = 200;

await runService({
  name: 'simulator',
  schema: simulatorSettings,
  settingsJson: process.env.TALON_SETTINGS,
  async start({ settings, log, registry, onStop }) {
    const simulator = await createSimulator({ settings, log, registry });
    onStop(() => simulator.stop());
    const server = await listen(simulator.handler, settings.listen);
    onStop(() => server.close(DRAIN_MS));
    const { sampleSite } = settings;
    if (sampleSite) {
      const site = await listen(createSampleSite(sampleSite, log), sampleSite.listen);
      onStop(() => site.close(DRAIN_MS));
    }
    return () => Promise.resolve();
  },
});
