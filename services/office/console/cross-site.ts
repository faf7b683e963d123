import type { Context } from 'koa';
import { hashSecret } from '../../platform/secrets.ts';
import { Problem } from '../problems.ts';

const crossSite = (): Problem =>
  new Problem('cross-site', "Only the console's own pages may send this.");

/** Every browser names a POST's origin. A sibling subdomain is another origin, and is refused. */
export function requireSameOrigin(ctx: Context, publicUrl: string): void {
  const site = ctx.get('sec-fetch-site');
  const isOurs = site ? site === 'same-origin' : ctx.get('origin') === new URL(publicUrl).origin;
  if (!isOurs) throw crossSite();
}

/** Hashes are compared, so the time taken tells nothing of the token. */
export function requireFormToken(given: string | null, expected: string): void {
  if (hashSecret(given ?? '') !== hashSecret(expected)) throw crossSite();
}
