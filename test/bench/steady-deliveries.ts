import { setTimeout as sleep } from 'node:timers/promises';
import { addRecipient } from '../support/deliveries.ts';
import type { Stack } from '../support/stack.ts';
import { sha256 } from '../support/visitor.ts';
import { Connection } from './connection.ts';
import { deliver, SIZE_BYTES } from './measurements/deliveries.ts';
import { addDocuments } from './rig.ts';

const CONNECTIONS = 4;
const EVERY_MS = 200;
/** Taken in turn, since a document gets no new link until its last download is on record. */
const DOCUMENTS_EACH = 10;
export const DELIVERIES_A_SECOND = (CONNECTIONS * 1_000) / EVERY_MS;

/**
 * A load to run beside other work. Each delivery has a new link and is checked by its hash. The
 * answer runs it until `ended`, resolves to each delivery's time in ms, and rejects if one fails.
 */
export async function steadyDeliveries(stack: Stack) {
  const recipient = await addRecipient(stack);
  const documents = await addDocuments(
    stack,
    recipient.code,
    CONNECTIONS * DOCUMENTS_EACH,
    SIZE_BYTES,
  );

  return async (ended: AbortSignal) => {
    const times: number[] = [];
    const lanes = Array.from({ length: CONNECTIONS }, async (_, lane) => {
      const connection = await Connection.open(stack.publicUrl);
      for (let turn = 0, dueAt = performance.now(); !ended.aborted; turn++, dueAt += EVERY_MS) {
        const { id, bytes } = documents[lane * DOCUMENTS_EACH + (turn % DOCUMENTS_EACH)];
        const { url } = await recipient.issue(id);
        const startedAt = performance.now();
        await deliver(connection, url, { sizeBytes: SIZE_BYTES, hash: sha256(bytes) });
        times.push(performance.now() - startedAt);
        await sleep(Math.max(0, dueAt + EVERY_MS - performance.now()));
      }
      connection.close();
    });
    await Promise.all(lanes);
    return times;
  };
}
