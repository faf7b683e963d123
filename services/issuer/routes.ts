import { create as contentDisposition } from 'content-disposition';
import type { Context } from 'koa';
import getRawBody from 'raw-body';
import { admit, admitFromCache } from '../domain/links/rules/admission.ts';
import { claim, look } from '../domain/links/rules/claim.ts';
import { attemptSecret } from '../domain/links/rules/holder.ts';
import type { LinkLedger } from '../domain/links/storage/link-ledger.ts';
import { deviceOf } from '../platform/http/device.ts';
import { requesterOf } from '../platform/http/requester.ts';
import { hashSecret, mintSecret } from '../platform/secrets.ts';
import type { PageName } from './pages.ts';
import { cookieHeaders, showsProof, type ProofMaker } from './proofs.ts';
import { requestedRange } from './requested-range.ts';
import { servedType } from './served-type.ts';
import type { Transfers } from './transfers.ts';

/** Answers the HTTP request itself, or returns the page to answer it with. */
export type Route = (ctx: Context, secret: string) => Promise<PageName | undefined>;

export interface RouteDependencies {
  ledger: LinkLedger;
  transfers: Transfers;
  proofsOf: ProofMaker;
  secureCookies: boolean;
}

const UNKNOWN = { kind: 'unknown' } as const;

/** `GET` and `HEAD /d/<token>` */
export function landingRoute({ ledger }: RouteDependencies): Route {
  return async (ctx, token) => {
    const visitor = { ...requesterOf(ctx.req), looksOnly: ctx.method === 'HEAD' };
    const key = { tokenHash: hashSecret(token) };
    return (await ledger.decide(key, (change) => look(change, visitor), 'read')) ?? UNKNOWN;
  };
}

/** `POST /d/<token>` */
export function claimRoute({ ledger, proofsOf, secureCookies }: RouteDependencies): Route {
  return async (ctx, token) => {
    // nginx limits the body's size, and how long it may stall.
    const form = await getRawBody(ctx.req);
    const nonce = new URLSearchParams(form.toString()).get('nonce') || mintSecret();
    const secret = attemptSecret(token, nonce);
    const proofs = proofsOf(secret);
    const claimant = { ...requesterOf(ctx.req), hasProof: showsProof(ctx.headers, proofs) };
    const key = { tokenHash: hashSecret(token), secretHash: hashSecret(secret) };
    const outcome = await ledger.decide(key, (change, earlier) =>
      claim(change, key.secretHash, earlier, claimant),
    );
    if (outcome?.kind !== 'claimed') return outcome ?? UNKNOWN;

    const { name, expiresAt, now, terms } = outcome.link;
    const lifeMs = expiresAt + terms.settleWindowMs - now;
    ctx.status = 303;
    ctx.set(
      'Set-Cookie',
      cookieHeaders(proofs, [`/f/${secret}`, `/d/${token}`], lifeMs, secureCookies),
    );
    // Telegram for Android names the saved file after the URL's last segment.
    ctx.set('Location', `/f/${secret}/${encodeURIComponent(name)}`);
    ctx.body = '';
    return undefined;
  };
}

/** `GET` and `HEAD /f/<attempt secret>/<file name>` */
export function fileRoute({ ledger, transfers, proofsOf }: RouteDependencies): Route {
  return async (ctx, secret) => {
    const by = requesterOf(ctx.req);
    const proofs = proofsOf(secret);
    const looksOnly = ctx.method === 'HEAD';
    const claimant = { ...by, looksOnly, hasProof: showsProof(ctx.headers, proofs) };
    const key = { secretHash: hashSecret(secret) };
    const admission =
      admitFromCache(ledger.cached(key), claimant) ??
      (await ledger.decide(key, (change, named) => named && admit(change, named, claimant)));
    if (admission?.kind !== 'admitted') return admission ?? UNKNOWN;

    const { link, attemptId } = admission;
    const requested = requestedRange(ctx.headers, link.sizeBytes, proofs.etag);
    if (!('range' in requested)) {
      ctx.status = requested.status;
      if (requested.status === 416) ctx.set('Content-Range', `bytes */${link.sizeBytes}`);
      return undefined;
    }

    const { status, range } = requested;
    const [start, end] = range;
    const headers = {
      'Content-Type': servedType(link.mediaType, deviceOf(by.userAgent)),
      'Content-Length': end - start,
      'Content-Disposition': contentDisposition(link.name, {
        fallback: link.name.replace(/[^ -~]|["\\%]/gu, '_'),
      }),
      'Accept-Ranges': 'bytes',
      ETag: proofs.etag,
      ...(status === 206 && { 'Content-Range': `bytes ${start}-${end - 1}/${link.sizeBytes}` }),
    };
    if (looksOnly) {
      ctx.res.writeHead(status, headers).end();
    } else {
      const transfer = { link, attemptId, range, by, response: ctx.res, status, headers };
      const outcome = await transfers.run(transfer);
      if (outcome?.kind === 'unreadable') return { kind: 'unavailable', link };
      if (outcome?.kind !== 'answered') return outcome ?? UNKNOWN;
    }
    ctx.respond = false;
    return undefined;
  };
}
