import { flushCompileCache } from 'node:module';
import { collectDefaultMetrics, Registry } from 'prom-client';
import type { z } from 'zod';
import { parseSettings, type ListenAddress } from '../config/settings.ts';
import { withDeadline } from '../deadline.ts';
import { listen, type RequestHandler } from '../http/server.ts';
import { idleMemoryChore } from './idle-memory.ts';
import { createLogger, type Logger } from './logging.ts';
import { repeat } from './repeat.ts';

/** How long open requests may go on after SIGTERM. */
export const DRAIN_MS = 10_000;
/** When a stopping service gives up and exits. A supervisor should wait a little longer. */
export const STOP_DEADLINE_MS = DRAIN_MS + 5_000;

export interface ServiceContext<Settings> {
  settings: Settings;
  log: Logger;
  registry: Registry;
  /** Steps run on SIGTERM, the last registered first. */
  onStop: (step: () => unknown) => void;
  /** More for the monitoring port to answer, by path. */
  routes: Map<string, RequestHandler>;
}

/** Rejects while the service cannot do its job. */
export type ReadinessCheck = () => Promise<unknown>;

export interface Service<S extends z.ZodType<{ monitoring: ListenAddress }>> {
  name: string;
  schema: S;
  /** The value of `TALON_SETTINGS`. */
  settingsJson: string | undefined;
  start: (context: ServiceContext<z.output<S>>) => Promise<ReadinessCheck>;
}

function monitoring(
  { registry, routes }: ServiceContext<unknown>,
  isReady: ReadinessCheck,
): RequestHandler {
  return async (request, response) => {
    const { url = '' } = request;
    try {
      if (routes.has(url)) return routes.get(url)!(request, response);
      if (url === '/metrics') {
        const metrics = await registry.metrics();
        return response.writeHead(200, { 'content-type': registry.contentType }).end(metrics);
      }
      if (url === '/readyz') await withDeadline(isReady(), 2_000);
      else if (url !== '/healthz') return response.writeHead(404).end();
      return response.end('ok\n');
    } catch {
      return response.writeHead(503).end('not ready\n');
    }
  };
}

/** A service's life: settings, logs, `/healthz`, `/readyz` and `/metrics`, and a draining stop. */
export async function runService<S extends z.ZodType<{ monitoring: ListenAddress }>>(
  service: Service<S>,
): Promise<void> {
  const log = createLogger(service.name);
  const die = (error: unknown): never => {
    log.fatal({ error }, 'cannot go on');
    process.exit(1);
  };
  // Node's own report would print the error whole, secrets included.
  process.on('uncaughtException', die);

  const steps: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    log.info('stopping');
    for (const step of steps.toReversed()) await step();
    process.exit(0);
  };

  try {
    const settings = parseSettings(service.schema, service.settingsJson);
    const registry = new Registry();
    collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
    const onStop = (step: () => unknown): void => void steps.push(step);
    const context = { settings, log, registry, onStop, routes: new Map<string, RequestHandler>() };
    const isReady = await service.start(context);
    onStop(repeat(idleMemoryChore(), log));
    let stopping: Promise<void> | undefined;
    for (const signal of ['SIGTERM', 'SIGINT']) {
      process.on(signal, () => {
        stopping ??= withDeadline(stop(), STOP_DEADLINE_MS).catch(die);
      });
    }
    await listen(monitoring(context, isReady), settings.monitoring);
    log.info('started');
    // Node saves compiled code only at a clean exit. Others, and a restart, can use it sooner.
    flushCompileCache();
  } catch (error) {
    die(error);
  }
}
