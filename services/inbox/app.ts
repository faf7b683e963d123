import { text } from 'node:stream/consumers';
import Koa, { type Context } from 'koa';
import type { Registry } from 'prom-client';
import { createKeyWrapper } from '../domain/store/encryption/key-wrapper.ts';
import { openUploads } from '../domain/uploads/uploads.ts';
import { forgetBrowser, rememberBrowser } from '../domain/web-inbox/notice-links.ts';
import { linkRequestCounter } from '../domain/links/issuing/request-counter.ts';
import {
  INBOX_PATH,
  SEND_PATH,
  UPLOAD_FORM_PATH,
  UPLOADS_PATH,
} from '../domain/web-inbox/paths.ts';
import { endInboxSession, findInboxSession } from '../domain/web-inbox/sessions.ts';
import { isFormToken, sourceOf } from '../platform/http/cross-site.ts';
import { dropUnreadBody } from '../platform/http/multipart.ts';
import { requestMetrics } from '../platform/http/request-metrics.ts';
import { requesterOf } from '../platform/http/requester.ts';
import { createSessionCookie, formTokenOf } from '../platform/http/session-cookie.ts';
import type { Database } from '../platform/postgres/database.ts';
import type { Logger } from '../platform/service/logging.ts';
import { createFormats, type Formats } from '../platform/text/formats.ts';
import type { Language, Translated } from '../platform/text/language.ts';
import { browserLanguage, pickedLanguage } from './language.ts';
import { layoutOf, messagePage, renderPage } from './layout.ts';
import type { Answer, Session, Visit } from './route.ts';
import { ROUTES } from './routes.ts';
import type { InboxSettings } from './settings.ts';
import { waysInPage } from './sign-in/ways-in.ts';
import { WORDING } from './wording.ts';

interface Dependencies {
  settings: InboxSettings;
  database: Database;
  registry: Registry;
  log: Logger;
}

const RETRY_AFTER_SECONDS = '5';

export function createInboxApp({ settings, database, registry, log }: Dependencies): Koa {
  const { publicUrl, office } = settings;
  const policy = settings.policies.inbox.session;
  const cookie = createSessionCookie(publicUrl, { name: 'talon-inbox', path: INBOX_PATH });
  const forMs = settings.policies.inbox.knownBrowserTtl;
  const browserCookie = createSessionCookie(publicUrl, {
    name: 'talon-browser',
    path: INBOX_PATH,
    lifeMs: forMs,
  });
  const linkRequests = linkRequestCounter(registry);
  const keys = createKeyWrapper(settings.uploadKey);
  const uploads = openUploads(
    { database, table: 'client_uploads', dir: settings.uploadsDir, keys },
    { hashes: false },
  );
  // Made at first use: each language's formats take memory, and many offices never need them.
  const formatsIn: Partial<Translated<Formats>> = {};

  function visitOf(ctx: Context, session?: Session): Visit {
    const query = new URLSearchParams(ctx.querystring);
    const language: Language =
      pickedLanguage(ctx, query) ??
      session?.account.language ??
      browserLanguage(ctx, office.language);
    const path = ctx.path.replace(/\/$/, '');
    return {
      settings,
      database,
      uploads,
      linkRequests,
      path,
      parameter: path.slice(path.lastIndexOf('/') + 1),
      query,
      form: new URLSearchParams(),
      session,
      browser: browserCookie.read(ctx),
      opening: { policy, requester: requesterOf(ctx.req) },
      language,
      words: (wording) => wording[language],
      formats: (formatsIn[language] ??= createFormats(language, office.timeZone)),
    };
  }

  async function sessionOf(ctx: Context): Promise<Session | undefined> {
    const secret = cookie.read(ctx);
    const account = secret && (await findInboxSession(database, secret, policy));
    return account ? { secret, formToken: formTokenOf(secret), account } : undefined;
  }

  async function answer(ctx: Context, visit: Visit): Promise<Answer> {
    const { path, parameter, session } = visit;
    const words = visit.words(WORDING);
    const method = ctx.method === 'HEAD' ? 'GET' : ctx.method;
    const route = ROUTES.find(
      (each) => each.method === method && each.path.replace('*', () => parameter) === path,
    );
    if (!route) return messagePage(visit, 404, words.notFound);
    if (method === 'POST') {
      if (sourceOf(ctx, publicUrl) === 'foreign') return messagePage(visit, 403, words.crossSite);
      // nginx limits the body's size, and how long it may stall.
      visit.form = new URLSearchParams(await text(ctx.req));
    }
    if (route.for === 'anybody') return route.answer(visit);
    if (!session) {
      const hasEnded = method === 'POST' || cookie.read(ctx) !== undefined;
      const page = waysInPage(visit, hasEnded ? words.sessionEnded : undefined);
      return { ...page, status: method === 'POST' ? 403 : 200 };
    }
    if (method === 'POST' && !isFormToken(visit.form.get('token'), session.formToken)) {
      return messagePage(visit, 403, words.crossSite);
    }
    return route.answer({ ...visit, session });
  }

  /** Undefined if tus has answered. */
  async function receive(ctx: Context, visit: Visit): Promise<Answer | undefined> {
    const { path, session } = visit;
    const words = visit.words(WORDING);
    const { receiveByTus, receiveForm } = await import('./files/receive.ts');
    if (sourceOf(ctx, publicUrl) === 'foreign') return messagePage(visit, 403, words.crossSite);
    if (path !== UPLOAD_FORM_PATH) return void (await receiveByTus(ctx, visit));
    if (ctx.method !== 'POST') return { to: SEND_PATH };
    if (!session) return { ...waysInPage(visit, words.sessionEnded), status: 403 };
    return receiveForm(ctx, { ...visit, session });
  }

  /** Signing out also forgets the browser, for those who are at somebody else's computer. */
  async function changeSession(ctx: Context, visit: Visit, session: string | null): Promise<void> {
    const earlier = visit.browser;
    if (visit.session) await endInboxSession(database, visit.session.secret);
    cookie.write(ctx, session);
    if (session !== null) {
      const browser = await rememberBrowser(database, { session, earlier, forMs });
      if (browser) browserCookie.write(ctx, browser);
    } else if (earlier) {
      await forgetBrowser(database, earlier);
      browserCookie.write(ctx, null);
    }
  }

  async function respond(ctx: Context, visit: Visit, given: Answer): Promise<void> {
    if ('content' in given) {
      ctx.status = given.status ?? 200;
      ctx.type = 'html';
      ctx.set('Content-Security-Policy', layoutOf(given).securityPolicy);
      ctx.body = renderPage(visit, given);
      return;
    }
    if ('file' in given) {
      ctx.attachment(given.file.name);
      ctx.body = given.file.text;
      return;
    }
    if (given.session !== undefined && given.session !== visit.session?.secret) {
      await changeSession(ctx, visit, given.session);
    }
    ctx.status = given.reposts ? 307 : 303;
    ctx.set('Location', given.to);
    ctx.body = '';
  }

  const app = new Koa();
  // Otherwise Koa prints an error whenever a browser drops its connection.
  app.silent = true;
  app.use(requestMetrics(registry));
  app.use(async (ctx) => {
    ctx.set({
      'Cache-Control': 'no-store',
      'Content-Security-Policy': layoutOf({}).securityPolicy,
    });
    try {
      const visit = visitOf(ctx, await sessionOf(ctx));
      const given = await (`${visit.path}/`.startsWith(`${UPLOADS_PATH}/`) ? receive : answer)(
        ctx,
        visit,
      );
      if (given) await respond(ctx, visit, given);
    } catch (error) {
      log.error({ error }, 'cannot answer a request');
      const visit = visitOf(ctx);
      ctx.set('Retry-After', RETRY_AFTER_SECONDS);
      await respond(ctx, visit, messagePage(visit, 503, visit.words(WORDING).unavailable));
    }
    dropUnreadBody(ctx);
  });
  return app;
}
