import type { X509Certificate } from 'node:crypto';
import { OperatorError } from '../../platform/operator-error.ts';
import { mintSecret } from '../../platform/secrets.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { nextTryAt, withBegun, withSigning, type Tries } from './back-off.ts';
import { certificateFiles, type CertificateFiles } from './certificate-files.ts';
import { CHALLENGE_PATH } from './layout.ts';
import type { AcmeSettings } from './settings.ts';

const PROBE_DEADLINE_MS = 5_000;
const MAX_RETRY_AFTER_MS = 7 * 24 * 3_600_000;
const MAX_REASON_LENGTH = 500;

export interface Keeping {
  domain: string;
  acme: AcmeSettings;
  log: Logger;
  now?: () => number;
}

/** At two thirds of its life, however long the CA makes that. */
function renewalAt({ validFromDate: from, validToDate: to }: X509Certificate): number {
  return from.getTime() + ((to.getTime() - from.getTime()) * 2) / 3;
}

/** A validation that fails only because nginx is being replaced would waste one of few tries. */
async function requireChallengesServed(files: CertificateFiles, origin: string): Promise<void> {
  const token = mintSecret();
  const offered = await files.offer(token, token);
  const signal = AbortSignal.timeout(PROBE_DEADLINE_MS);
  const answer = await fetch(origin + CHALLENGE_PATH + token, { signal, redirect: 'error' })
    .then((response) => response.text())
    .catch(() => undefined);
  await offered[Symbol.asyncDispose]();
  if (answer === token) return;
  throw new OperatorError('A certificate is due, but nginx does not serve challenges yet.');
}

/** Retry-After is a number of seconds or a date. */
function retryAt(header: string, now: number): number {
  const at = /^\d+$/.test(header) ? now + Number(header) * 1000 : Date.parse(header);
  return Math.min(at || now, now + MAX_RETRY_AFTER_MS);
}

async function obtain(keeping: Keeping, files: CertificateFiles, before: Tries): Promise<Tries> {
  const { domain, acme, log, now = Date.now } = keeping;
  // The library is large, and is needed once in some weeks.
  const { orderCertificate } = await import('./order-certificate.ts');
  let tries = withBegun(before, now());
  await files.writeTries(tries);
  try {
    const bundle = await orderCertificate({
      domain,
      settings: acme,
      files,
      beforeSigning: () => files.writeTries((tries = withSigning(tries, now()))),
      onThrottled: (header) => (tries = { ...tries, notBefore: retryAt(header, now()) }),
    });
    await files.writeBundle(bundle);
    await files.serve(bundle);
    tries = { ...tries, unfinished: 0 };
    log.info({ expiresAt: bundle.leaf.validToDate }, 'got a certificate');
  } catch (error) {
    // The CA's words say what to mend, and an order involves nothing of a client's.
    const reason = (error as Error).message.slice(0, MAX_REASON_LENGTH);
    log.error(
      { error, reason, nextTryAt: new Date(nextTryAt(tries)) },
      'cannot get a certificate: the domain must lead to this host, with port 80 open',
    );
  }
  await files.writeTries(tries);
  return tries;
}

/** One look: gets a certificate if one is due and a try is allowed. Returns the failures in a row. */
export async function keepCertificate(keeping: Keeping): Promise<number> {
  const { domain, acme, now = Date.now } = keeping;
  const files = certificateFiles(domain, acme);
  const bundle = await files.readBundle();
  await files.serve(bundle);
  if (bundle && now() < renewalAt(bundle.leaf)) return 0;
  const tries = await files.readTries();
  if (now() < nextTryAt(tries)) return tries.unfinished;
  await requireChallengesServed(files, acme.httpOrigin);
  return (await obtain(keeping, files, tries)).unfinished;
}
