import { extname } from 'node:path';
import Router, { type RouterContext, type RouterMiddleware } from '@koa/router';
import { permitFor } from '../../domain/access/principal.ts';
import type { UploadBody } from '../../domain/documents/upload-limits.ts';
import {
  chooseStaffLanguage,
  endSession,
  findSession,
  SESSION_MAX_MS,
} from '../../domain/sessions/sessions.ts';
import { withDeadline } from '../../platform/deadline.ts';
import { requesterOf } from '../../platform/http/requester.ts';
import { createSessionCookie, formTokenOf } from '../../platform/http/session-cookie.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { languageOf } from '../../platform/text/language.ts';
import { problemOf } from '../answer-problems.ts';
import { LOOKUP_DEADLINE_MS } from '../authorize.ts';
import type { OfficeParts } from '../operation.ts';
import { Problem, PROBLEMS } from '../problems.ts';
import { serveUploads, withHeldUpload } from '../uploads.ts';
import { createCaller } from './caller.ts';
import { requireFormToken, requireSameOrigin } from './cross-site.ts';
import { keepPage } from './keep-page.ts';
import { CONSOLE_SECURITY_POLICY } from './layout.ts';
import {
  CONSOLE_ROOT,
  pageOfConsole,
  queryOf,
  type ConsolePage,
  type Reply,
  type Visit,
} from './page.ts';
import { PAGES } from './pages.ts';
import { noPost, readPost } from './read-post.ts';
import { refusalText } from './refusal-text.ts';
import { refusalView } from './refusals.ts';
import { createReplies } from './replies.ts';
import { createSessionSecrets } from './secrets/session-secrets.ts';
import { ownPasskeys } from './sign-in/own-passkeys.ts';
import { addSignInRoutes } from './sign-in/routes.ts';

type Rule = Pick<ConsolePage, 'right' | 'takesFiles'>;
type Handler = (visit: Visit, ctx: RouterContext) => Reply | Promise<Reply>;

const ANY_MEMBER: Rule = { right: 'read' };

const isByScript = (ctx: RouterContext): boolean => ctx.get('x-requested-with') !== '';

/** Answers everything under `CONSOLE_ROOT`. No page is reached but through `guarded`. */
export function consoleRoutes(parts: OfficeParts, log: Logger): RouterMiddleware {
  const { database, publicUrl } = parts;
  const cookie = createSessionCookie(publicUrl, {
    name: 'talon-session',
    path: CONSOLE_ROOT,
    lifeMs: SESSION_MAX_MS,
  });
  const replies = createReplies(parts);

  async function refuse(ctx: RouterContext, error: unknown, visit?: Visit): Promise<void> {
    const problem = await problemOf(error, database, log);
    const reader = visit ?? replies.readerOf(ctx);
    const { status } = PROBLEMS[problem.kind];
    ctx.set(problem.headers);
    if (isByScript(ctx)) {
      ctx.status = status;
      ctx.body = { kind: problem.kind, message: refusalText(reader, problem) };
      return;
    }
    const isPost = ctx.method === 'POST';
    if (visit && (isPost || status < 500)) {
      try {
        const kept = await keepPage(visit, problem, isPost);
        if (kept) return await replies.send(ctx, ...kept);
      } catch (fault) {
        log.error({ error: fault }, 'a refused page could not be drawn again');
        visit = undefined;
      }
    }
    // The masthead needs the database, which a fault may have taken away.
    await replies.send(
      ctx,
      refusalView(reader, problem, isPost ? undefined : ctx.url),
      status < 500 ? visit : undefined,
    );
  }

  async function admit(ctx: RouterContext): Promise<Visit> {
    const secret = cookie.read(ctx);
    const byScript = isByScript(ctx);
    // A page that updates itself must not keep a deserted desk signed in.
    const isActivity = !byScript || ctx.method !== 'GET';
    const staff =
      secret &&
      (await withDeadline(findSession(database, secret, { isActivity }), LOOKUP_DEADLINE_MS));
    if (!staff) throw new Problem('unauthorized', 'Sign in first.');
    const url = new URL(ctx.url, publicUrl);
    const requester = requesterOf(ctx.req);
    return {
      ...replies.readerOf(ctx, staff.language),
      ...createCaller(parts, staff, requester),
      ...noPost(),
      staff,
      url,
      params: ctx.params,
      query: queryOf(url),
      byScript,
      formToken: formTokenOf(secret),
      passkeys: ownPasskeys(parts, { secret, member: staff, requester }),
      secrets: createSessionSecrets(parts, { secret, member: staff, requester }),
    };
  }

  function post(
    ctx: RouterContext,
    visit: Visit,
    takesFiles: boolean,
    handle: Handler,
  ): Promise<Reply> {
    requireSameOrigin(ctx, publicUrl);
    const answer = async (held: UploadBody | undefined): Promise<Reply> => {
      Object.assign(visit, await readPost(ctx, takesFiles, held));
      requireFormToken(ctx.get('x-form-token') || visit.form.get('token'), visit.formToken);
      return handle(visit, ctx);
    };
    // After a question about a file, the script names the same upload again.
    return withHeldUpload(
      ctx,
      parts,
      visit.staff,
      answer,
      (reply) => !('status' in reply && reply.status! >= 400),
    );
  }

  function guarded({ right, takesFiles }: Rule, handle: Handler): RouterMiddleware {
    return async (ctx) => {
      let visit: Visit | undefined;
      try {
        visit = await admit(ctx);
        permitFor(visit.staff, right);
        const reply =
          ctx.method === 'POST'
            ? await post(ctx, visit, takesFiles ?? false, handle)
            : await handle(visit, ctx);
        await replies.send(ctx, reply, visit);
      } catch (error) {
        await refuse(ctx, error, visit);
      }
    };
  }

  const router = new Router({ prefix: CONSOLE_ROOT });
  router.use(async (ctx, next) => {
    ctx.set('Content-Security-Policy', CONSOLE_SECURITY_POLICY);
    await next().catch((error: unknown) => refuse(ctx, error));
  });
  router.get('/assets/:version/:name', (ctx, next) => {
    const file = replies.assets.open(ctx.params.name!);
    if (!file) return next();
    ctx.set('Cache-Control', 'public, max-age=31536000, immutable');
    ctx.type = extname(ctx.params.name!);
    ctx.body = file;
  });
  router.all('/uploads{/:id}', async (ctx) => {
    const visit = await admit(ctx);
    try {
      requireFormToken(ctx.get('x-form-token'), visit.formToken);
      await serveUploads(
        ctx,
        `${CONSOLE_ROOT}/uploads`,
        parts,
        permitFor(visit.staff, 'send', requesterOf(ctx.req)),
      );
    } catch (error) {
      await refuse(ctx, error, visit);
    }
  });

  addSignInRoutes(router, { parts, replies, cookie });
  router.post(
    '/sign-out',
    guarded(ANY_MEMBER, async ({ staff }, ctx) => {
      await endSession(database, cookie.read(ctx)!, {
        actor: staff.actor,
        ...requesterOf(ctx.req),
      });
      cookie.write(ctx, null);
      return { redirect: CONSOLE_ROOT };
    }),
  );
  router.post(
    '/language',
    guarded(ANY_MEMBER, async ({ staff, form }) => {
      const language = languageOf(form.get('language'));
      if (language) await chooseStaffLanguage(database, staff.id, language);
      return { redirect: pageOfConsole(form.get('back')) };
    }),
  );
  for (const page of PAGES) {
    const handler = guarded(page, (visit) => page.handle(visit));
    router[page.method](page.path.replaceAll(/\{(\w+)\}/g, ':$1') || '/', handler);
  }
  router.all(
    '{/*rest}',
    guarded(ANY_MEMBER, () => {
      throw new Problem('unknown-route', 'The console has no such page.');
    }),
  );
  return router.routes() as RouterMiddleware;
}
