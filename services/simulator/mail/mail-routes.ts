import { Router } from '@koa/router';
import { readJson } from '../request-body.ts';
import { mailFaultSchema, type Mailboxes } from './mail-server.ts';

const SHOWN = 200;

/** How a person or a test reads the mail, and makes the mail server fail. */
export function mailRoutes(mailboxes: Mailboxes): Router {
  const router = new Router({ prefix: '/mail' });
  router.get('/', (ctx) => {
    ctx.body = mailboxes.all.slice(-SHOWN);
  });
  router.get('/:address', (ctx) => {
    ctx.body = mailboxes.all.filter(({ to }) => to === ctx.params.address!.toLowerCase());
  });
  router.post('/faults', async (ctx) => {
    mailboxes.faults.push(await readJson(ctx, mailFaultSchema));
    ctx.body = { ok: true };
  });
  router.delete('/faults', (ctx) => {
    mailboxes.faults.length = 0;
    ctx.body = { ok: true };
  });
  return router;
}
