import { createHmac } from 'node:crypto';
import type { Context } from 'koa';
import { SESSION_MAX_MS } from '../../domain/sessions/sessions.ts';
import { SECRET_PATTERN } from '../../platform/secrets.ts';
import { CONSOLE_ROOT } from './page.ts';

export interface SessionCookie {
  read(ctx: Context): string | undefined;
  /** Null takes the cookie away. */
  write(ctx: Context, secret: string | null): void;
}

/** Its path keeps it from the issuer and the API. `Lax` lets a link from a chat open a page. */
export function createSessionCookie(publicUrl: string): SessionCookie {
  const secure = publicUrl.startsWith('https:');
  const name = secure ? '__Secure-talon-session' : 'talon-session';
  const attributes = `Path=${CONSOLE_ROOT}; HttpOnly; SameSite=Lax${secure ? '; Secure' : ''}`;
  return {
    read: (ctx) => ctx.cookies.get(name)?.match(SECRET_PATTERN)?.[0],
    write(ctx, secret) {
      const maxAge = secret ? SESSION_MAX_MS / 1000 : 0;
      ctx.set('Set-Cookie', `${name}=${secret ?? ''}; Max-Age=${maxAge}; ${attributes}`);
    },
  };
}

/** Only a page of the session knows it, and it tells nothing of the session's secret. */
export function formTokenOf(sessionSecret: string): string {
  return createHmac('sha256', sessionSecret).update('form').digest('base64url');
}
