import type { Context } from 'koa';
import { hashSecret } from '../secrets.ts';

/**
 * Where a POST comes from. A sibling subdomain is another origin. Every browser names the origin,
 * so `unnamed` is a program such as curl.
 */
export function sourceOf(ctx: Context, publicUrl: string): 'own' | 'foreign' | 'unnamed' {
  const [site, origin] = [ctx.get('sec-fetch-site'), ctx.get('origin')];
  if (!site && !origin) return 'unnamed';
  const isOwn = site ? site === 'same-origin' : origin === new URL(publicUrl).origin;
  return isOwn ? 'own' : 'foreign';
}

/** Hashes are compared, so the time taken tells nothing of the token. */
export function isFormToken(given: string | null, expected: string): boolean {
  return hashSecret(given ?? '') === hashSecret(expected);
}
