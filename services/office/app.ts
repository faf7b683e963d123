import Router, { type RouterContext } from '@koa/router';
import Koa from 'koa';
import type { Registry } from 'prom-client';
import { readJournalKeys } from '../domain/proofs/read-checkpoints.ts';
import { requestMetrics } from '../platform/http/request-metrics.ts';
import type { Logger } from '../platform/service/logging.ts';
import { answerProblems } from './answer-problems.ts';
import { attachment, sendAttachment } from './attachment.ts';
import { authorize } from './authorize.ts';
import { consoleRoutes } from './console/routes.ts';
import { idempotencyKey, perform, performOnce, takesIdempotencyKey } from './idempotency.ts';
import { admitLargeBodies } from './large-bodies.ts';
import { describeApi } from './openapi.ts';
import { API_ROOT, type OfficeParts } from './operation.ts';
import { OPERATIONS } from './operations/index.ts';
import { Problem } from './problems.ts';
import { parse, readCall } from './read-call.ts';
import { serveUploads, withHeldUpload } from './uploads.ts';

export interface OfficeAppOptions {
  parts: OfficeParts;
  registry: Registry;
  log: Logger;
}

function refuseUnrouted({ matched = [], method }: RouterContext): never {
  const allowed = matched.flatMap((layer) => layer.methods).join(', ');
  throw allowed
    ? new Problem('wrong-method', `This path takes ${allowed}, not ${method}.`, { Allow: allowed })
    : new Problem('unknown-route', `${API_ROOT}/openapi.json lists every call.`);
}

export function createOfficeApp({ parts, registry, log }: OfficeAppOptions): Koa {
  const router = new Router({ prefix: API_ROOT });
  for (const operation of OPERATIONS) {
    router[operation.method](operation.path.replaceAll(/\{(\w+)\}/g, ':$1'), async (ctx) => {
      // The router takes HEAD for GET, which here would journal a download.
      if (operation.answersFile && ctx.method === 'HEAD') refuseUnrouted(ctx);
      const permit = await authorize(ctx.req, operation.right, parts);
      const call = await readCall(operation, ctx, permit);
      const answer = await withHeldUpload(ctx, parts, permit, async (file = call.file) => {
        const given = ctx.headers['idempotency-key'];
        if (given === undefined || !takesIdempotencyKey(operation))
          return perform(operation, { ...call, file }, parts);
        const key = parse(idempotencyKey, given, 'invalid-request');
        const { body, replayed } = await performOnce(operation, { ...call, file }, parts, key);
        if (replayed) ctx.set('Idempotent-Replayed', 'true');
        return body;
      });
      if (operation.answersFile)
        sendAttachment(ctx, { ...attachment.parse(answer), type: operation.answersFile });
      else ctx.body = answer;
      ctx.status = operation.status;
    });
  }
  router.all('/uploads{/:id}', async (ctx) =>
    serveUploads(
      ctx,
      `${API_ROOT}/uploads`,
      parts,
      await authorize(ctx.req, 'add-documents', parts),
    ),
  );
  router.get('/journal/keys', async (ctx) => {
    ctx.body = { keys: await readJournalKeys(parts.database) };
  });
  let description: object | undefined;
  router.get('/openapi.json', (ctx) => {
    ctx.body = description ??= describeApi(OPERATIONS, parts.publicUrl);
  });

  const app = new Koa();
  // Only a connection's own errors get this far, and Koa's default would print them whole.
  app.on('error', (error: unknown) => log.warn({ error }, 'a connection broke'));
  app.use(requestMetrics(registry));
  app.use((ctx, next) => {
    ctx.set('Cache-Control', 'no-store');
    return next();
  });
  app.use(answerProblems(parts.database, log));
  app.use(admitLargeBodies());
  app.use(router.routes());
  app.use(consoleRoutes(parts, log));
  app.use(refuseUnrouted);
  return app;
}
