import Koa, { type Context } from 'koa';
import type { Registry } from 'prom-client';
import { isJournalled } from '../domain/access/document-kinds.ts';
import type { Prospect } from '../domain/links/issuing/prospect.ts';
import type { Link } from '../domain/links/link.ts';
import { deviceOf } from '../platform/http/device.ts';
import { requestMetrics } from '../platform/http/request-metrics.ts';
import { SECRET_PATTERN } from '../platform/secrets.ts';
import type { Logger } from '../platform/service/logging.ts';
import { LANGUAGES, languageOf, type Language } from '../platform/text/language.ts';
import { PAGE_SECURITY_POLICY } from './layout.ts';
import type { IssuerMetrics } from './metrics.ts';
import { createPages, statusOf, type Page, type PageName, type Site } from './pages.ts';
import {
  claimRoute,
  fileRoute,
  landingRoute,
  type Route,
  type RouteDependencies,
} from './routes.ts';

interface Dependencies extends RouteDependencies {
  site: Site;
  prospectOf: (link: Link) => Promise<Prospect>;
  metrics: IssuerMetrics;
  registry: Registry;
  log: Logger;
}

const RETRY_AFTER_SECONDS = '5';

export function createIssuerApp(dependencies: Dependencies): Koa {
  const { site, prospectOf, metrics, registry, log } = dependencies;
  const render = createPages(site);
  const landing = landingRoute(dependencies);
  const file = fileRoute(dependencies);
  const routes = new Map<string | undefined, Record<string, Route>>([
    ['d', { GET: landing, HEAD: landing, POST: claimRoute(dependencies) }],
    ['f', { GET: file, HEAD: file }],
  ]);

  // The raw path is split by hand. A router would decode the file name, which is never used.
  async function route(ctx: Context): Promise<Page | undefined> {
    if (ctx.path === '/') return { kind: 'home' };
    const [, area, secret = ''] = ctx.path.split('/');
    const methods = routes.get(area);
    if (!methods) return { kind: 'unknown' };
    const handle = methods[ctx.method];
    if (!handle) {
      ctx.status = 405;
      ctx.set('Allow', Object.keys(methods).join(', '));
      return undefined;
    }
    const page = SECRET_PATTERN.test(secret)
      ? await handle(ctx, secret)
      : ({ kind: 'unknown' } as const);
    if (page?.kind === 'unknown') metrics.misses.inc();
    if (page?.kind !== 'refused') return page;
    if (isJournalled(page.link)) metrics.refused(page.reason);
    return { ...page, prospect: await prospectOf(page.link) };
  }

  /** In order: the page's language switch, the account's language, the browser's, the office's. */
  function languageFor(ctx: Context, page: PageName): Language {
    return (
      languageOf(ctx.querystring && String(ctx.query.lang)) ??
      ('link' in page ? page.link?.language : undefined) ??
      languageOf(ctx.acceptsLanguages(site.office.language, ...LANGUAGES) || undefined) ??
      site.office.language
    );
  }

  const app = new Koa();
  // Otherwise Koa prints an error whenever a browser drops its connection.
  app.silent = true;
  app.use(requestMetrics(registry));
  app.use(async (ctx) => {
    ctx.set('Cache-Control', 'no-store');
    const page = await route(ctx).catch((error: unknown): Page => {
      log.error({ error }, 'cannot answer a request');
      return { kind: 'unavailable' };
    });
    if (!page || ctx.headerSent) return;
    ctx.status = statusOf(page);
    if (page.kind === 'unavailable') ctx.set('Retry-After', RETRY_AFTER_SECONDS);
    ctx.set('Content-Security-Policy', PAGE_SECURITY_POLICY);
    ctx.set('Content-Type', 'text/html; charset=utf-8');
    const canSwitch = !ctx.path.startsWith('/f/');
    const device = deviceOf(ctx.get('User-Agent'));
    ctx.body = Buffer.from(render(page, languageFor(ctx, page), { canSwitch, device }));
  });
  return app;
}
