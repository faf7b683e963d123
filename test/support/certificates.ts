import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { OwnCertificate } from '../../infra/stack/own-certificate.ts';
import { temporaryDir } from './lifetime.ts';

let made = 0;

/** Good for 30 days, for names such as `DNS:docs.example.com`. Self-signed without an issuer. */
export async function makeCertificate(
  names: string,
  issuer?: OwnCertificate,
): Promise<OwnCertificate> {
  await using held = new AsyncDisposableStack();
  const issuerFile = join(await temporaryDir(held), 'issuer.pem');
  if (issuer) await writeFile(issuerFile, issuer.certificate + issuer.key);
  const { stdout } = await execa('openssl', [
    ...['req', '-x509', '-nodes', '-days', '30', '-keyout', '-', '-subj', `/CN=Test ${++made}`],
    ...['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256'],
    ...['-addext', `subjectAltName=${names}`],
    ...(issuer ? ['-CA', issuerFile] : []),
  ]);
  const at = stdout.indexOf('-----BEGIN CERTIFICATE-----');
  return { key: stdout.slice(0, at), certificate: `${stdout.slice(at)}\n` };
}
