import { createHmac } from 'node:crypto';
import type { Context } from 'koa';
import { SECRET_PATTERN } from '../secrets.ts';

export interface SessionCookie {
  read(ctx: Context): string | undefined;
  /** Null takes the cookie away. */
  write(ctx: Context, secret: string | null): void;
}

export interface CookieTerms {
  name: string;
  /** It keeps the cookie from the other services on the same origin. */
  path: string;
  /** Without it, the cookie goes when the browser is closed. */
  lifeMs?: number;
}

/** `Lax` lets a link from a chat or a mail open a page. */
export function createSessionCookie(publicUrl: string, terms: CookieTerms): SessionCookie {
  const secure = publicUrl.startsWith('https:');
  const name = secure ? `__Secure-${terms.name}` : terms.name;
  const attributes = `Path=${terms.path}; HttpOnly; SameSite=Lax${secure ? '; Secure' : ''}`;
  return {
    read: (ctx) => ctx.cookies.get(name)?.match(SECRET_PATTERN)?.[0],
    write(ctx, secret) {
      const lifeMs = secret ? terms.lifeMs : 0;
      const maxAge = lifeMs === undefined ? '' : `Max-Age=${lifeMs / 1000}; `;
      ctx.append('Set-Cookie', `${name}=${secret ?? ''}; ${maxAge}${attributes}`);
    },
  };
}

/** Only a page of the session knows it, and it tells nothing of the session's secret. */
export function formTokenOf(sessionSecret: string): string {
  return createHmac('sha256', sessionSecret).update('form').digest('base64url');
}
