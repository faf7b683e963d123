import { Agent } from 'node:https';
import acme from 'acme-client';
import { trustedCas } from '../../platform/http/served-certificate.ts';
import {
  generateKey,
  parseBundle,
  type Bundle,
  type CertificateFiles,
} from './certificate-files.ts';
import type { AcmeSettings } from './settings.ts';

const REQUEST_DEADLINE_MS = 30_000;
const MAX_ANSWER_BYTES = 1 << 20;
/** For a validation or a signing: about two minutes in all. */
const POLLING = { backoffAttempts: 15, backoffMin: 500, backoffMax: 10_000 };

export interface Order {
  domain: string;
  settings: AcmeSettings;
  files: CertificateFiles;
  beforeSigning: () => Promise<void>;
  /** Gets the Retry-After of an answer that says to slow down. */
  onThrottled: (retryAfter: string) => void;
}

async function proveDomain(
  client: acme.Client,
  { status, challenges }: acme.Authorization,
  files: CertificateFiles,
): Promise<void> {
  if (status === 'valid') return;
  const challenge = challenges.find(({ type }) => type === 'http-01');
  if (!challenge) throw new Error('The CA offers no http-01 challenge');
  const answer = await client.getChallengeKeyAuthorization(challenge);
  const offered = await files.offer(challenge.token, answer);
  try {
    await client.completeChallenge(challenge);
    await client.waitForValidStatus(challenge);
  } finally {
    await offered[Symbol.asyncDispose]();
  }
}

/** One ACME order, with a new key. It makes no second try: when to is `back-off.ts`'s to say. */
export async function orderCertificate(order: Order): Promise<Bundle> {
  const { domain, settings, files } = order;
  Object.assign(acme.axios.defaults, {
    timeout: REQUEST_DEADLINE_MS,
    maxContentLength: MAX_ANSWER_BYTES,
    httpsAgent: new Agent({ ca: trustedCas(settings.caCertificate) }),
    acmeSettings: { retryMaxAttempts: 0 },
  });
  const listener = acme.axios.interceptors.response.use((response) => {
    const retryAfter: unknown = response.headers['retry-after'];
    if (response.status >= 429 && typeof retryAfter === 'string') order.onThrottled(retryAfter);
    return response;
  });
  try {
    const accountKey = await files.accountKey();
    const client = new acme.Client({ directoryUrl: settings.directoryUrl, accountKey, ...POLLING });
    await client.createAccount({
      termsOfServiceAgreed: true,
      // For a known account this call is an update, which a CA may refuse if it is empty.
      contact: settings.email ? [`mailto:${settings.email}`] : [],
    });
    const placed = await client.createOrder({ identifiers: [{ type: 'dns', value: domain }] });
    for (const authorization of await client.getAuthorizations(placed)) {
      await proveDomain(client, authorization, files);
    }
    const key = generateKey();
    const [, request] = await acme.crypto.createCsr({ altNames: [domain] }, key);
    await order.beforeSigning();
    const chain = await client.getCertificate(await client.finalizeOrder(placed, request));
    const bundle = parseBundle(key + chain);
    if (!bundle?.leaf.checkHost(domain)) throw new Error('The CA sent some other certificate');
    return bundle;
  } finally {
    acme.axios.interceptors.response.eject(listener);
  }
}
