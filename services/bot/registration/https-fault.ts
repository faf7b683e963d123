import { fetchServedCertificate, trustedCas } from '../../platform/http/served-certificate.ts';
import type { BotSettings } from '../settings.ts';

/** Why Telegram could not deliver yet: nginx must serve a certificate that it would accept. */
export async function findHttpsFault(settings: BotSettings): Promise<string | undefined> {
  const { protocol, hostname } = new URL(settings.publicUrl);
  if (protocol !== 'https:') return undefined;
  const { certificateToUpload } = settings.telegram;
  const ca = certificateToUpload ? [certificateToUpload] : trustedCas(settings.caCertificate);
  try {
    const { distrust } = await fetchServedCertificate(settings.front, hostname, ca);
    return distrust && `Telegram would not trust the certificate that nginx serves (${distrust}).`;
  } catch {
    return "HTTPS does not work yet: nginx is down or has no certificate. Read the keeper's log.";
  }
}
