import { createPrivateKey, createPublicKey, sign } from 'node:crypto';
import { checkpointText, type Checkpoint } from '../../domain/proofs/checkpoint.ts';

/** PKCS #8 for an Ed25519 key, up to its seed: RFC 8410. */
const PKCS8_HEAD = '302e020100300506032b657004220420';

export interface Signer {
  /** The public half, in hex. */
  key: string;
  sign(facts: Omit<Checkpoint, 'key' | 'signature'>): Checkpoint;
}

export function createSigner(seedHex: string): Signer {
  const der = Buffer.from(PKCS8_HEAD + seedHex, 'hex');
  const privateKey = createPrivateKey({ key: der, format: 'der', type: 'pkcs8' });
  const { x } = createPublicKey(privateKey).export({ format: 'jwk' });
  const key = Buffer.from(x!, 'base64url').toString('hex');
  return {
    key,
    sign(facts) {
      const signature = sign(null, Buffer.from(checkpointText(facts)), privateKey);
      return { ...facts, key, signature: signature.toString('hex') };
    },
  };
}
