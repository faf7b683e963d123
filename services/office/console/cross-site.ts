import type { Context } from 'koa';
import { isFormToken, sourceOf } from '../../platform/http/cross-site.ts';
import { Problem } from '../problems.ts';

const crossSite = (): Problem =>
  new Problem('cross-site', "Only the console's own pages may send this.");

export function requireSameOrigin(ctx: Context, publicUrl: string): void {
  if (sourceOf(ctx, publicUrl) !== 'own') throw crossSite();
}

export function requireFormToken(given: string | null, expected: string): void {
  if (!isFormToken(given, expected)) throw crossSite();
}
