import type { Context } from 'koa';
import { INBOX_PATH } from '../domain/web-inbox/paths.ts';
import { LANGUAGES, languageOf, type Language } from '../platform/text/language.ts';

const COOKIE = 'talon-language';

/**
 * What the visitor has picked with the switch while signed out. A cookie keeps it for the next pages.
 */
export function pickedLanguage(ctx: Context, query: URLSearchParams): Language | undefined {
  const picked = languageOf(query.get('lang'));
  if (picked) ctx.append('Set-Cookie', `${COOKIE}=${picked}; Path=${INBOX_PATH}; SameSite=Lax`);
  return picked ?? languageOf(ctx.cookies.get(COOKIE));
}

export function browserLanguage(ctx: Context, fallback: Language): Language {
  return languageOf(ctx.acceptsLanguages(fallback, ...LANGUAGES) || undefined) ?? fallback;
}
