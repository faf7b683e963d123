import type { Context } from 'koa';
import { createFormats } from '../../platform/text/formats.ts';
import { inEachLanguage, languageOf, type Language } from '../../platform/text/language.ts';
import { sendAttachment } from '../attachment.ts';
import { loadAssets, type Assets } from './assets.ts';
import { layout, masthead } from './layout.ts';
import { CONSOLE_ROOT, type Reader, type Reply, type Visit } from './page.ts';
import { PAGES } from './pages.ts';
import { WORDING } from './wording.ts';

export interface Replies {
  assets: Assets;
  /** In the member's language, or else the browser's, or else the office's. */
  readerOf(ctx: Context, language?: Language | null): Reader;
  send(ctx: Context, reply: Reply, visit?: Visit): Promise<void>;
}

/** The one place where a page's reply becomes an HTTP answer. */
export function createReplies({
  office,
  publicUrl,
}: Pick<Reader, 'office' | 'publicUrl'>): Replies {
  const assets = loadAssets();
  const reader = (language: Language): Reader => ({
    language,
    office,
    publicUrl,
    assetUrl: assets.url,
    words: WORDING[language],
    formats: createFormats(language, office.timeZone),
  });
  const readers = inEachLanguage(reader);
  const readerOf: Replies['readerOf'] = (ctx, language) =>
    readers[language ?? ctx.acceptsLanguages().map(languageOf).find(Boolean) ?? office.language];

  async function send(ctx: Context, reply: Reply, visit?: Visit): Promise<void> {
    if ('redirect' in reply) {
      ctx.status = 303;
      ctx.redirect(reply.redirect);
    } else if ('json' in reply) {
      ctx.body = reply.json;
      ctx.status = reply.status ?? 200;
    } else if ('download' in reply) {
      sendAttachment(ctx, reply.download);
    } else {
      const top =
        visit &&
        masthead(visit, {
          pages: PAGES,
          pause: (await visit.call('getPause')).pause,
          back:
            ctx.method === 'POST' && !visit.refusal
              ? CONSOLE_ROOT
              : visit.url.pathname + visit.url.search,
        });
      ctx.status = reply.status ?? 200;
      ctx.body = layout(visit ?? readerOf(ctx), reply, top);
      ctx.type = 'html';
    }
  }
  return { assets, readerOf, send };
}
