import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { execa } from 'execa';
import { z } from 'zod';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { mintSecret } from '../../services/platform/secrets.ts';
import { LOOPBACK } from '../stack/placement.ts';
import {
  generatedSecrets,
  generateSecrets,
  withMissingSecrets,
  type Secrets,
} from '../stack/secrets.ts';
import type { Site } from './site.ts';
import { remember, writeStateFile } from './state-file.ts';
import { TOOL_DEADLINE_MS } from './tool-deadline.ts';

const keptSecrets = generatedSecrets.partial({ resticPassword: true }).extend({
  postgresPasswords: generatedSecrets.shape.postgresPasswords.partial({ talon_watchdog: true }),
  botToken: z.string(),
  alertBotToken: z.string(),
});
const keptCertificate = z.object({ certificate: z.string(), key: z.string() });

/** Shaped like Telegram's, and good only for the simulator. */
const mintBotToken = (): string => `${randomInt(1e9, 1e10)}:AAE${mintSecret()}`;

async function selfSign({ executables }: Site): Promise<z.output<typeof keptCertificate>> {
  const parameters = [
    ...['req', '-x509', '-nodes', '-days', '3650', '-keyout', '-'],
    ...['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-subj', '/CN=Talon demo'],
    ...['-addext', `subjectAltName=IP:${LOOPBACK},DNS:localhost`],
  ];
  const { stdout } = await execa(executables.openssl!, parameters, { timeout: TOOL_DEADLINE_MS });
  const certificateAt = stdout.indexOf('-----BEGIN CERTIFICATE-----');
  return { key: stdout.slice(0, certificateAt), certificate: `${stdout.slice(certificateAt)}\n` };
}

/** Made on the first start, and the same on every later one. */
export async function loadSecrets(site: Site): Promise<Secrets> {
  const file = join(site.stateDir, 'secrets.json');
  const kept = await remember(file, keptSecrets, () => {
    if (existsSync(join(site.stateDir, 'postgres'))) {
      throw new OperatorError(
        `${file} is missing, and the data beside it cannot be read with new keys. ` +
          'Put the file back, or start afresh with another --dir.',
      );
    }
    return { ...generateSecrets(), botToken: mintBotToken(), alertBotToken: mintBotToken() };
  });
  const secrets = withMissingSecrets(kept);
  if (!isDeepStrictEqual(secrets, kept)) writeStateFile(file, secrets);
  return secrets;
}

/** Self-signed: the simulator's mail server always has it, and nginx with `--tls`. */
export function loadCertificate(site: Site): Promise<z.output<typeof keptCertificate>> {
  return remember(join(site.stateDir, 'tls.json'), keptCertificate, () => selfSign(site));
}
