import { z } from 'zod';
import { frontSettings } from '../../platform/http/served-certificate.ts';

const acmeSettings = z.strictObject({
  directoryUrl: z.url({ protocol: /^https$/ }),
  email: z.string().optional(),
  /** For a directory that no public CA vouches for. */
  caCertificate: z.string().optional(),
  /** nginx's plain port, as the stack reaches it. */
  httpOrigin: z.url(),
  /** The account key, the certificates and the record of tries. Nobody else reads it. */
  stateDir: z.string().min(1),
  /** What nginx reads. */
  servedDir: z.string().min(1),
});
export type AcmeSettings = z.output<typeof acmeSettings>;

export const certificateSettings = z.strictObject({
  domain: z.string().min(1),
  front: frontSettings,
  /** Absent with the operator's own certificate. */
  acme: acmeSettings.optional(),
});
export type CertificateSettings = z.output<typeof certificateSettings>;
