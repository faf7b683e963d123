import { setTimeout as sleep } from 'node:timers/promises';
import { hashSecret } from '../../../services/platform/secrets.ts';
import { nonceIn, page, postClaim, sha256, visit } from '../../support/visitor.ts';
import type { SeenAttempt } from './evidence.ts';

export interface File {
  sizeBytes: number;
  sha256: string;
  /** Its documents, and where each ends in it. */
  documents: { id: string; end: number }[];
}

export interface Wanted {
  file: File;
  /** For a bundle that is to lose a document: the others, and whether the recall was acknowledged. */
  rest?: File;
  isRecalled?: boolean;
}

export interface Habits {
  /** Ends the client's patience. */
  signal: AbortSignal;
  from?: string;
  /** Drops the download for good once it has this much. */
  stopAtBytes?: number;
  /** Early in the file it stops reading, and sends no reset, until this has resolved. */
  silence?: () => Promise<unknown>;
  onFirstByte?: () => void;
}

const RETRY_MS = 300;
/** It stalls early in a large file, before its receive buffer has grown to swallow the rest. */
const STALL = { aboveBytes: 500_000, ms: 2_000 };
const STEP = { bytes: 512 * 1024, pauseMs: 100 };

/** Asks again after a broken connection or one of these statuses. Any other answer is final. */
async function insist<Answer extends { status: number }>(
  ask: () => Promise<Answer>,
  statuses: number[],
  signal: AbortSignal,
) {
  for (;;) {
    const answer = await ask().catch(() => undefined);
    if (answer && !statuses.includes(answer.status)) return answer;
    await sleep(RETRY_MS, undefined, { signal });
  }
}

/** The form's nonce, or undefined if the link is over. Waits while it is busy. */
export async function openForm(url: string, { signal, from }: Habits) {
  const { status, text } = await insist(() => page(url, { from }), [409, 503], signal);
  if (status !== 200 && status !== 410) throw new Error(`The page answered ${status}`);
  return status === 200 ? nonceIn(text) : undefined;
}

/** Posts the same form until it wins or the link is over, and then fetches the file. */
export async function claimAndFetch(url: string, nonce: string, wanted: Wanted, habits: Habits) {
  const { signal, from } = habits;
  const claim = await insist(() => postClaim(url, { nonce, from }), [409, 503], signal);
  if (claim.status === 410 || claim.status === 200) return undefined;
  if (claim.status !== 303) throw new Error(`The claim got ${claim.status}`);
  return {
    tokenHash: hashSecret(url.split('/')[4]),
    secretHash: hashSecret(claim.fileUrl.split('/')[4]),
    ...(await fetchFile(claim.fileUrl, wanted, habits)),
  } satisfies SeenAttempt;
}

/** As Android's does: no cookies, `Range` with `If-Match`, and no retry but after 503 or a break. */
async function fetchFile(fileUrl: string, wanted: Wanted, habits: Habits) {
  const { signal, from, silence, stopAtBytes = Infinity } = habits;
  const tally = { failures: 0, resumes: 0, wentSilent: false, servedAfterRecall: false };
  let { file } = wanted;
  let have = Buffer.alloc(0);
  const held = () => file.documents.filter(({ end }) => end <= have.length).map(({ id }) => id);
  const ended = (end: SeenAttempt['end']) => ({ end, held: held(), ...tally });
  let etag: string;

  while (have.length < stopAtBytes) {
    const headers = have.length > 0 ? { range: `bytes=${have.length}-`, 'if-match': etag } : {};
    const { isRecalled } = wanted;
    const reply = await visit(fileUrl, { from, headers }).catch(() => undefined);
    if (reply?.status === (have.length > 0 ? 206 : 200)) {
      etag = reply.headers.etag;
      if (have.length > 0) tally.resumes += 1;
      else if (Number(reply.headers['content-length']) === wanted.rest?.sizeBytes)
        file = wanted.rest;
      if (isRecalled && file !== wanted.rest) tally.servedAfterRecall = true;
      await reply.read(1);
      habits.onFirstByte?.();
      if (silence && !tally.wentSilent) {
        tally.wentSilent = true;
        await silence();
      } else if (file.sizeBytes - have.length > STALL.aboveBytes) await sleep(STALL.ms);
      for (let upTo = STEP.bytes; ; upTo += STEP.bytes) {
        await reply.read(Math.min(upTo, stopAtBytes - have.length));
        if (reply.length < upTo || have.length + reply.length >= stopAtBytes) break;
        await sleep(STEP.pauseMs);
      }
      have = Buffer.concat([have, reply.drop()]);
      if (have.length >= file.sizeBytes) {
        return ended(sha256(have) === file.sha256 ? 'whole' : 'corrupt');
      }
      if (have.length >= stopAtBytes) break;
    } else if (reply) {
      reply.drop();
      // 409 while the claim that overtook this one is still downloading.
      if (reply.status === 409 || reply.status === 410) return ended('refused');
      if (reply.status !== 503) throw new Error(`The file's URL answered ${reply.status}`);
    }
    tally.failures += 1;
    await sleep(RETRY_MS, undefined, { signal });
  }
  return ended('dropped');
}
