// Written from docs/proofs.md and RFC 9162, and shares no code with Talon.
import assert from 'node:assert/strict';
import { createHash, createPublicKey, verify } from 'node:crypto';

const bytes = (hex: string) => Buffer.from(hex, 'hex');
const sha256 = (...parts: (Buffer | string)[]) =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

export const signedText = ({ branch, size, lastEvent, root, at }) =>
  ['talon-checkpoint-1', branch, size, lastEvent, root, at, ''].join('\n');

/** Throws unless the proof holds. */
export function verifyIndependently({ checkpoint, events, documents }) {
  const spki = bytes(`302a300506032b6570032100${checkpoint.key}`);
  const key = createPublicKey({ key: spki, format: 'der', type: 'spki' });
  assert.ok(verify(null, Buffer.from(signedText(checkpoint)), key, bytes(checkpoint.signature)));

  const added: object[] = [];
  for (const event of events) {
    let [at, last, hash] = [event.index, checkpoint.size - 1, sha256(bytes('00'), event.leaf)];
    for (const sibling of event.path.map(bytes)) {
      assert.ok(last > 0);
      const isRight = at % 2 === 1 || at === last;
      hash = isRight ? sha256(bytes('01'), sibling, hash) : sha256(bytes('01'), hash, sibling);
      while (isRight && at > 0 && at % 2 === 0) [at, last] = [at >> 1, last >> 1];
      [at, last] = [at >> 1, last >> 1];
    }
    assert.deepEqual([last, hash.toString('hex')], [0, checkpoint.root]);

    const leaf = JSON.parse(event.leaf);
    for (const name of ['origin', 'subject']) {
      if (name in event) assert.equal(sha256(event[name]).toString('hex'), leaf[name]);
    }
    if (leaf.type !== 'document-added') continue;
    const { name, size, sha256: digest } = JSON.parse(event.subject);
    added.push({ id: leaf.document, name, size, sha256: digest });
  }
  assert.deepEqual(documents, added);
}
