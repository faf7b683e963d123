import { S3 } from '@aws-sdk/client-s3';
import { checkedBlobId } from '../blob-store.ts';
import { BucketError, bucketFault } from './faults.ts';
import type { BucketSettings } from './settings.ts';

export interface Deadlines {
  /** For a request with its retries, until the answer begins, and for the bytes of one read. */
  answerMs: number;
  /** For a request that stores a part, or joins the parts. */
  writeMs: number;
}

export interface Connection {
  name: string;
  prefix: string;
  deadlines: Deadlines;
  objectOf(id: string): { Bucket: string; Key: string; VersionId?: string };
  /** Makes one request under a deadline. It throws only errors that are safe to show. */
  ask<T>(
    request: (s3: S3, options: { abortSignal: AbortSignal }) => Promise<T>,
    deadlineMs?: number,
  ): Promise<T>;
}

export function connectBucket(settings: BucketSettings, deadlines: Deadlines): Connection {
  const { endpoint, region, name, prefix, accessKeyId, secretAccessKey } = settings;
  // Each download holds a connection, so the SDK's limit of 50 would make the next ones wait.
  const agent = { keepAlive: true, maxSockets: Infinity, maxFreeSockets: 32 };
  const s3 = new S3({
    endpoint,
    region,
    credentials: { accessKeyId, secretAccessKey },
    // The mode `auto`, which a config file could choose, asks the metadata address.
    defaultsMode: 'standard',
    forcePathStyle: settings.pathStyle,
    maxAttempts: 3,
    // Many S3 servers refuse the newer checksums. The signature covers each body's SHA-256.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    requestHandler: { connectionTimeout: 5_000, httpAgent: agent, httpsAgent: agent },
  });
  return {
    name,
    prefix,
    deadlines,
    objectOf: (id) => ({ Bucket: name, Key: prefix + checkedBlobId(id) }),
    async ask(request, deadlineMs = deadlines.answerMs) {
      // Not `AbortSignal.timeout`, which would cut a body that is still being read.
      const late = new AbortController();
      const timer = setTimeout(() => late.abort(), deadlineMs);
      try {
        return await request(s3, { abortSignal: late.signal });
      } catch (error) {
        throw late.signal.aborted ? new BucketError('DeadlineError') : bucketFault(error);
      } finally {
        clearTimeout(timer);
      }
    },
  };
}
