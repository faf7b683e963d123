import { createPrivateKey, X509Certificate, type KeyObject } from 'node:crypto';
import { isIP } from 'node:net';
import { rootCertificates } from 'node:tls';

export interface OwnCertificate {
  certificate: string;
  key: string;
}

/** Its PEM blocks, whatever an editor or a provider has put around and between them. */
function blocks(text: string, label: string): string[] {
  const pattern = new RegExp(`-----BEGIN (${label})-----([^]*?)-----END \\1-----`, 'g');
  return [...text.matchAll(pattern)].map(
    ([, name, body]) =>
      `-----BEGIN ${name}-----\n${body!.trim().replace(/\s+/g, '\n')}\n-----END ${name}-----\n`,
  );
}

function readChain(text: string): X509Certificate[] {
  try {
    return blocks(text, 'CERTIFICATE').map((block) => new X509Certificate(block));
  } catch {
    return [];
  }
}

function readKey(text: string): KeyObject | undefined {
  try {
    return createPrivateKey(blocks(text, '(?:RSA |EC )?PRIVATE KEY')[0] ?? '');
  } catch {
    return undefined;
  }
}

function leafFaults(leaf: X509Certificate, hostname: string, now: Date): string[] {
  const covers = isIP(hostname) ? leaf.checkIP(hostname) : leaf.checkHost(hostname);
  const names = leaf.subjectAltName ?? leaf.subject.replaceAll('\n', ', ');
  return [
    !covers && `certificate: it is for ${names}, not for ${hostname}`,
    leaf.validToDate < now && `certificate: it expired at ${leaf.validToDate.toISOString()}`,
    leaf.validFromDate > now &&
      `certificate: it is not valid before ${leaf.validFromDate.toISOString()}; check the clock`,
  ].filter((fault) => fault !== false);
}

/** Each fault starts with the name of its setting. None quotes the key. */
export function ownCertificateFaults(
  own: OwnCertificate,
  hostname: string,
  now: Date = new Date(),
): string[] {
  const [chain, key] = [readChain(own.certificate), readKey(own.key)];
  const leaf = key && chain.find((certificate) => certificate.checkPrivateKey(key));
  if (leaf) return leafFaults(leaf, hostname, now);
  if (key && chain[0]) {
    return [
      'certificateKey: it is not the key of this certificate',
      ...leafFaults(chain[0], hostname, now),
    ];
  }
  const keyFault = own.key.includes('ENCRYPTED')
    ? 'it has a passphrase; remove that with `openssl pkey -in <file>`'
    : 'expected a whole private key in PEM, from -----BEGIN to -----END';
  return [
    !chain[0] && 'certificate: expected the whole text of a PEM file, from -----BEGIN CERTIFICATE',
    !key && `certificateKey: ${keyFault}`,
  ].filter((fault) => fault !== false);
}

/** From the key's own certificate up to the root, as far as they were given, in whatever order. */
function orderedChain({ certificate, key }: OwnCertificate): X509Certificate[] {
  const given = readChain(certificate);
  const chain: X509Certificate[] = [];
  let next = given.find((candidate) => candidate.checkPrivateKey(readKey(key)!));
  while (next) {
    const issued = next;
    chain.push(issued);
    next = given.find(
      (candidate) =>
        !chain.some(({ raw }) => raw.equals(candidate.raw)) && issued.verify(candidate.publicKey),
    );
  }
  return chain;
}

/** One that has no faults, in the form that nginx needs. */
export function tidyOwnCertificate(own: OwnCertificate): OwnCertificate {
  return {
    certificate: orderedChain(own).join(''),
    key: readKey(own.key)!.export({ type: 'pkcs8', format: 'pem' }).toString(),
  };
}

/** What Telegram must be given to trust it: its self-signed end, unless that is a public root. */
export function certificateToUpload(own: OwnCertificate): string | undefined {
  const last = orderedChain(own).at(-1)!;
  if (!last.verify(last.publicKey)) return undefined;
  const isPublic = rootCertificates.some((root) =>
    last.verify(new X509Certificate(root).publicKey),
  );
  return isPublic ? undefined : last.toString();
}
