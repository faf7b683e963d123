import { createHash } from 'node:crypto';
import { z } from 'zod';
import { findKeptAnswer, keepAnswer, takeKey } from '../domain/idempotency-keys.ts';
import type { Queries } from '../platform/postgres/database.ts';
import { withLazyTransaction } from '../platform/postgres/lazy-transaction.ts';
import type { OfficeParts, Operation } from './operation.ts';
import { Problem } from './problems.ts';

type Call = Parameters<Operation['handle']>[0];

export const idempotencyKey = z
  .string()
  .regex(/^[!-~]{1,255}$/, 'Idempotency-Key must be 1 to 255 ASCII characters, with no spaces');

/** Every other call changes nothing more when it is repeated. */
export const takesIdempotencyKey = ({ status, takesFile }: Operation): boolean =>
  status === 201 || takesFile === true;

class KeyTakenError extends Error {
  override name = 'KeyTakenError';
}

export async function perform(
  operation: Operation,
  call: Call,
  parts: OfficeParts,
): Promise<unknown> {
  const answer = await operation.handle(call, parts);
  return operation.answer?.parse(answer);
}

/** The call, with its file passing through a hash of the whole request. */
function hashed({ id, takesFile }: Operation, call: Call): [Call, () => Promise<Buffer>] {
  const hash = createHash('sha256').update(
    JSON.stringify([id, call.params, call.query, call.body]),
  );
  async function* passing(): AsyncGenerator<Uint8Array> {
    if (!takesFile) return;
    for await (const chunk of call.file.chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  const chunks = passing();
  async function requestHash(): Promise<Buffer> {
    try {
      while (!(await chunks.next()).done);
    } catch {
      throw new Problem('cut-short', 'The connection ended before the body did.');
    }
    return hash.copy().digest();
  }
  return [{ ...call, file: { ...call.file, chunks } }, requestHash];
}

/** Performs a call unless its key has been used. A refused or failed call does not use the key. */
export async function performOnce(
  operation: Operation,
  given: Call,
  parts: OfficeParts,
  key: string,
): Promise<{ body: unknown; replayed: boolean }> {
  const keyHash = createHash('sha256').update(`${given.permit.actor} ${key}`).digest();
  const [call, requestHash] = hashed(operation, given);

  let kept = await findKeptAnswer(parts.database, keyHash);
  if (!kept) {
    const take = async (tx: Queries): Promise<void> => {
      if (!(await takeKey(tx, keyHash))) throw new KeyTakenError();
    };
    try {
      const body = await withLazyTransaction(parts.database, take, async (openTransaction) => {
        // An upload opens the transaction once its file has arrived. Other calls run wholly in it.
        const joined = operation.takesFile
          ? { openTransaction }
          : { database: await openTransaction() };
        const body = await perform(operation, call, { ...parts, ...joined });
        const answer = operation.answersSecret ? null : { body };
        const tx = await openTransaction();
        await keepAnswer(tx, keyHash, { requestHash: await requestHash(), answer });
        return body;
      });
      return { body, replayed: false };
    } catch (error) {
      kept = error instanceof KeyTakenError ? await findKeptAnswer(parts.database, keyHash) : null;
      if (!kept) throw error;
    }
  }

  if (!kept.requestHash.equals(await requestHash())) {
    throw new Problem(
      'key-reused',
      'This Idempotency-Key was used for another request, so nothing was done. Use a new one.',
    );
  }
  if (kept.answer) return { body: kept.answer.body, replayed: true };
  throw new Problem(
    'already-done',
    operation.answersSecret
      ? 'This request has succeeded before, and was not done again. Its answer held a secret, ' +
          'which is not kept. If it was lost, ask for another with a new Idempotency-Key.'
      : 'This request has succeeded before, and was not done again. Its answer named a client ' +
          'who has since been erased, or given another code.',
  );
}
