// One ACME order, in a process of its own. The keeper would hold the library's 20 MB for good,
// and needs it once in some weeks.
import { parseSettings } from '../../../platform/config/settings.ts';
import { createLogger } from '../../../platform/service/logging.ts';
import { keeperSettings } from '../../settings.ts';
import { obtainCertificate } from '../obtain-certificate.ts';

const log = createLogger('keeper');
try {
  const { domain, acme } = parseSettings(keeperSettings, process.env.TALON_SETTINGS).certificates!;
  await obtainCertificate({ domain, acme: acme!, log });
} catch (error) {
  log.fatal({ error }, 'cannot order a certificate');
  process.exitCode = 1;
}
