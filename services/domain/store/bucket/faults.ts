import { OperatorError } from '../../../platform/operator-error.ts';
import { StoreFullError } from '../document-store.ts';

const FULL = /^(QuotaExceeded|XMinioStorageFull|XMinioAdminBucketQuotaExceeded)$/;
const KEYS = 'Check its keys and region, and that they may list, read, write and delete.';
const ADVICE: Partial<Record<string, string>> = {
  AccessDenied: KEYS,
  InvalidAccessKeyId: KEYS,
  SignatureDoesNotMatch: KEYS,
  NoSuchBucket: 'Check its name, or make it.',
  NoSuchUpload: 'The upload was idle for too long. Send the file again.',
  RequestTimeTooSkewed: "Check this host's clock.",
};

/** It has no `cause`: S3's own errors quote the access key and what was signed. */
export class BucketError extends OperatorError {
  override name = 'BucketError';
  readonly code: string;

  constructor(code: string) {
    const advice = ADVICE[code] ?? 'Check its endpoint, and that it can be reached.';
    super(`A request to the documents' bucket failed with ${code}. ${advice}`);
    this.code = code;
  }
}

export function bucketFault(error: unknown): OperatorError {
  if (error instanceof OperatorError) return error;
  const { code, name, $metadata } = Object(error) as {
    code?: unknown;
    name?: unknown;
    $metadata?: { httpStatusCode?: number };
  };
  const word = String(typeof code === 'string' ? code : name);
  if (FULL.test(word) || $metadata?.httpStatusCode === 507) {
    return new StoreFullError("The documents' bucket is full. Make room and send the file again.");
  }
  return new BucketError(/^[A-Za-z_]{1,48}$/.test(word) ? word : 'an unknown error');
}

export const isFault = (error: unknown, code: string): boolean =>
  error instanceof BucketError && error.code === code;
