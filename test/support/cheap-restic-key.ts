// restic tunes scrypt to take half a second, and pays that on every call. Each key file names its own
// cost, so a test can store the same master key, under the same password, at a cost of next to nothing.
import { createCipheriv, hash, randomBytes, scryptSync } from 'node:crypto';

const CHEAP = { N: 2, r: 1, p: 1 };

const littleEndian = (bytes: Buffer) => BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`);

/** Poly1305-AES. Node has Poly1305 only inside ChaCha20. */
function authenticate(message: Buffer, key: Buffer, nonce: Buffer): Buffer {
  const r = littleEndian(key.subarray(16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
  let sum = 0n;
  for (let at = 0; at < message.length; at += 16) {
    const block = Buffer.concat([message.subarray(at, at + 16), Buffer.of(1)]);
    sum = ((sum + littleEndian(block)) * r) % (2n ** 130n - 5n);
  }
  sum += littleEndian(createCipheriv('aes-128-ecb', key.subarray(0, 16), null).update(nonce));
  return Buffer.from(BigInt.asUintN(128, sum).toString(16).padStart(32, '0'), 'hex').reverse();
}

/** Takes a file of a repository's `keys` folder, and gives the name and content of its stand-in. */
export function cheapResticKey(keyFile: Buffer, password: string) {
  const key = JSON.parse(keyFile.toString());
  const derive = ({ N, r, p }: typeof CHEAP) =>
    scryptSync(password, Buffer.from(key.salt, 'base64'), 64, { N, r, p, maxmem: 1 << 30 });
  const counterMode = (derived: Buffer, nonce: Buffer, bytes: Buffer) =>
    createCipheriv('aes-256-ctr', derived.subarray(0, 32), nonce).update(bytes);

  const sealed = Buffer.from(key.data, 'base64');
  const masterKey = counterMode(derive(key), sealed.subarray(0, 16), sealed.subarray(16, -16));
  const [derived, nonce] = [derive(CHEAP), randomBytes(16)];
  const encrypted = counterMode(derived, nonce, masterKey);
  const data = Buffer.concat([
    nonce,
    encrypted,
    authenticate(encrypted, derived.subarray(32), nonce),
  ]);
  const content = Buffer.from(JSON.stringify({ ...key, ...CHEAP, data: data.toString('base64') }));
  return { name: hash('sha256', content), content };
}
