import type { X509Certificate } from 'node:crypto';
import { askInside } from '../../platform/http/ask-inside.ts';
import { OperatorError } from '../../platform/operator-error.ts';
import { mintSecret } from '../../platform/secrets.ts';
import type { Logger } from '../../platform/service/logging.ts';
import { nextTryAt } from './back-off.ts';
import { certificateFiles, type CertificateFiles } from './certificate-files.ts';
import { CHALLENGE_PATH } from './layout.ts';
import type { AcmeSettings } from './settings.ts';

const PROBE_DEADLINE_MS = 5_000;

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
  const answer = await askInside(origin + CHALLENGE_PATH + token, PROBE_DEADLINE_MS).then(
    ({ text }) => text,
    () => '',
  );
  await offered[Symbol.asyncDispose]();
  if (answer === token) return;
  throw new OperatorError('A certificate is due, but nginx does not serve challenges yet.');
}

/** One look: gets a certificate if one is due and a try is allowed. Returns the failures in a row. */
export async function keepCertificate(
  keeping: Keeping,
  obtain: (keeping: Keeping) => Promise<unknown>,
): Promise<number> {
  const { domain, acme, now = Date.now } = keeping;
  const files = certificateFiles(domain, acme);
  const bundle = await files.readBundle();
  await files.serve(bundle);
  if (bundle && now() < renewalAt(bundle.leaf)) return 0;
  const tries = await files.readTries();
  if (now() < nextTryAt(tries)) return tries.unfinished;
  await requireChallengesServed(files, acme.httpOrigin);
  await obtain(keeping);
  return (await files.readTries()).unfinished;
}
