import { createPrivateKey } from 'node:crypto';
import t from 'tap';
import {
  certificateToUpload,
  ownCertificateFaults,
  tidyOwnCertificate,
} from '../../infra/stack/own-certificate.ts';
import { makeCertificate } from '../support/certificates.ts';

const DOMAIN = 'docs.example.com';
const DAY_MS = 86_400_000;
const root = await makeCertificate('DNS:root.example.com');
const middle = await makeCertificate('DNS:middle.example.com', root);
const leaf = await makeCertificate('DNS:*.example.com', middle);
const clean = { key: leaf.key, certificate: leaf.certificate + middle.certificate };

t.test('a certificate as people save it gives the same as a clean one', async (t) => {
  const spoilers = {
    'Windows line ends and a BOM': (pem) => `\uFEFF${pem.replaceAll('\n', '\r\n')}`,
    'pasted as one line': (pem) => pem.replaceAll('\n', ' '),
    'joined without a line end': (pem) => pem.replace('-\n-', '--').trim(),
    'one file for both, backwards': () =>
      `Bag\n${middle.certificate}${leaf.key}${leaf.certificate}`,
  };
  for (const [how, spoil] of Object.entries(spoilers)) {
    const own = { certificate: spoil(clean.certificate), key: spoil(clean.key) };
    t.same(ownCertificateFaults(own, DOMAIN), [], how);
    t.same(tidyOwnCertificate(own), clean, how);
  }
});

t.test('each fault is named', async (t) => {
  const faults = (changes, domain = DOMAIN, days = 0) =>
    ownCertificateFaults({ ...clean, ...changes }, domain, new Date(Date.now() + days * DAY_MS));
  const locked = createPrivateKey(leaf.key).export({
    type: 'pkcs8',
    format: 'pem',
    cipher: 'aes-256-cbc',
    passphrase: 'a passphrase',
  });
  t.same(faults({ key: root.key }), ['certificateKey: it is not the key of this certificate']);
  t.match(faults({}, 'example.org', 31), [
    /for DNS:\*.example.com, not for example.org/,
    /expired/,
  ]);
  t.match(faults({}, DOMAIN, -1), [/not valid before/]);
  t.match(faults({ key: locked }), [/has a passphrase/]);
  t.match(faults({ certificate: '/etc/cert.pem', key: leaf.key.slice(0, 90) }), [
    /^certificate: expected the whole text/,
    /^certificateKey: expected a whole private key/,
  ]);
});

t.test('Telegram is given a self-signed certificate or a private root, only', async (t) => {
  t.equal(certificateToUpload(root), root.certificate);
  const withRoot = { ...clean, certificate: root.certificate + clean.certificate };
  t.equal(certificateToUpload(withRoot), root.certificate);
  t.equal(certificateToUpload(clean), undefined);
});
