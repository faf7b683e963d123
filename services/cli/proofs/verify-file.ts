import { createHash, X509Certificate } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { z } from 'zod';
import { hexOf } from '../../domain/proofs/checkpoint.ts';
import { proofSchema, type Proof } from '../../domain/proofs/proof.ts';
import type { Timestamp } from '../../domain/proofs/timestamp.ts';
import { verifyProof, type ProvedEvent } from '../../domain/proofs/verify-proof.ts';
import { schemaFaults } from '../../platform/config/schema-faults.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';

/** What the person who checks a proof has from elsewhere. */
export interface Comparisons {
  document?: string[];
  key?: string;
  authority?: string;
}

export interface Verified extends Pick<Proof, 'documents' | 'checkpoint'> {
  holds: true;
  events: ProvedEvent[];
  timestamp: Timestamp | undefined;
  /** The given files, each with the id of the document that it is. */
  files: { path: string; document: string }[];
  isKeyTrusted: boolean;
  /** Whether the given list says that the key has since been replaced. */
  isKeyRetired: boolean;
  isAuthorityTrusted: boolean;
}

const trustedKey = z.object({ key: hexOf(32), retiredAt: z.iso.datetime().nullish() });
type TrustedKey = z.output<typeof trustedKey>;
const keyList = z.object({ keys: z.array(trustedKey) });

const doesNotHold = (fault: string): CommandError =>
  new CommandError('proof-fails', `The proof does not hold. ${fault}`);

async function reading<T>(path: string, expected: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    const found = syscall ? `cannot be read (${code})` : `is not ${expected}`;
    throw new CommandError('unreadable', `${path} ${found}.`);
  }
}

/** UTF-8, or what a byte order mark says: `>` in Windows PowerShell writes UTF-16. */
const readText = async (path: string): Promise<string> => legacyHookDecode(await readFile(path));
const readJson = async (path: string): Promise<unknown> => JSON.parse(await readText(path));

async function trustedKeys(given: string): Promise<TrustedKey[]> {
  if (/^[0-9a-f]{64}$/i.test(given)) return [{ key: given.toLowerCase() }];
  return reading(
    given,
    'a copy of /api/v1/journal/keys',
    async () => keyList.parse(await readJson(given)).keys,
  );
}

async function checkKey({ checkpoint: { key, at } }: Proof, given: string): Promise<TrustedKey> {
  const trusted = (await trustedKeys(given)).find((each) => each.key === key);
  if (!trusted) throw doesNotHold(`It is signed by ${key}, which is not a key that you trust.`);
  if (trusted.retiredAt && Date.parse(at) > Date.parse(trusted.retiredAt)) {
    throw doesNotHold(`It was signed on ${at}, but its key was retired on ${trusted.retiredAt}.`);
  }
  return trusted;
}

function trustedAuthorities(path: string): Promise<X509Certificate[]> {
  return reading(path, 'a certificate in PEM', async () => {
    const pems = (await readText(path)).match(/-----BEGIN CERT[^]*?END CERTIFICATE-----/g);
    return pems!.map((pem) => new X509Certificate(pem));
  });
}

async function checkStamp({ timestamp, checkpoint }: Proof, authority: string | undefined) {
  if (timestamp === undefined) {
    if (authority) throw doesNotHold('It has no time stamp to compare with --authority.');
    return undefined;
  }
  const { readTimestamp } = await import('../../domain/proofs/timestamp.ts');
  const reply = Buffer.from(timestamp, 'base64');
  const stamp = await readTimestamp(reply, checkpoint);
  if (!stamp || reply.toString('base64') !== timestamp) {
    throw doesNotHold('The time stamp is not a valid stamp of this checkpoint.');
  }
  if (authority && !(await readTimestamp(reply, checkpoint, await trustedAuthorities(authority)))) {
    throw doesNotHold(`The time stamp is not from the authority in ${authority}.`);
  }
  return stamp;
}

async function identify(path: string, { documents }: Proof): Promise<Verified['files'][number]> {
  const sha256 = await reading(path, 'a file', async () => {
    const digest = createHash('sha256');
    for await (const chunk of createReadStream(path)) digest.update(chunk as Buffer);
    return digest.digest('hex');
  });
  const document = documents.find((each) => each.sha256 === sha256);
  if (document) return { path, document: document.id };
  throw new CommandError(
    'other-document',
    `The proof is not about ${path}: none of its documents has the SHA-256 ${sha256}.`,
  );
}

/** Throws unless the proof holds and agrees with everything that it is compared with. */
export async function verifyFile(path: string, given: Comparisons): Promise<Verified> {
  const parsed = proofSchema.safeParse(await reading(path, 'JSON', () => readJson(path)));
  if (!parsed.success) {
    throw doesNotHold(`It is not in the format of a proof: ${schemaFaults(parsed.error)[0]?.text}`);
  }
  const proof = parsed.data;
  const { documents, checkpoint } = proof;
  const verdict = verifyProof(proof);
  if (verdict.kind === 'fails') throw doesNotHold(verdict.fault);
  const key = given.key === undefined ? undefined : await checkKey(proof, given.key);
  return {
    holds: true,
    documents,
    checkpoint,
    events: verdict.events,
    timestamp: await checkStamp(proof, given.authority),
    files: await Promise.all((given.document ?? []).map((file) => identify(file, proof))),
    isKeyTrusted: key !== undefined,
    isKeyRetired: Boolean(key?.retiredAt),
    isAuthorityTrusted: Boolean(given.authority),
  };
}
