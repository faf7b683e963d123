import { nextTryAt, withBegun, withSigning } from './back-off.ts';
import { certificateFiles } from './certificate-files.ts';
import type { Keeping } from './keep-certificate.ts';
import { orderCertificate } from './order-certificate.ts';

const MAX_RETRY_AFTER_MS = 7 * 24 * 3_600_000;
const MAX_REASON_LENGTH = 500;

/** Retry-After is a number of seconds or a date. */
function retryAt(header: string, now: number): number {
  const at = /^\d+$/.test(header) ? now + Number(header) * 1000 : Date.parse(header);
  return Math.min(at || now, now + MAX_RETRY_AFTER_MS);
}

/** One try, whose outcome is left in the files. */
export async function obtainCertificate(keeping: Keeping): Promise<void> {
  const { domain, acme, log, now = Date.now } = keeping;
  const files = certificateFiles(domain, acme);
  let tries = withBegun(await files.readTries(), now());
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
}
