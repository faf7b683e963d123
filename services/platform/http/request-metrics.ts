import type { Middleware } from 'koa';
import { Counter, type Registry } from 'prom-client';

const STATUS_CLASSES = ['2xx', '3xx', '4xx', '5xx'];

/** Counts answers by status class. Paths hold secrets, so they are never a label. */
export function requestMetrics(registry: Registry): Middleware {
  const answers = new Counter({
    name: 'talon_http_responses_total',
    help: 'HTTP answers by status class.',
    labelNames: ['status'],
    registers: [registry],
  });
  const byClass = STATUS_CLASSES.map((status) => answers.labels(status));
  for (const counter of byClass) counter.inc(0);
  return async (ctx, next) => {
    await next();
    byClass[Math.floor(ctx.status / 100) - 2]?.inc();
  };
}
