import { createHash, createPrivateKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { chmod, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { NO_TRIES, triesSchema, type Tries } from './back-off.ts';
import { CHALLENGES_DIR, SERVED_FILE } from './layout.ts';
import type { AcmeSettings } from './settings.ts';

/** nginx's master is the keeper's user, or root. Its workers, which serve challenges, may not be. */
const PUBLIC = { file: 0o644, dir: 0o755 };
const PRIVATE = { file: 0o600, dir: 0o700 };

/** A private key and its chain, in PEM. */
export interface Bundle {
  pem: string;
  leaf: X509Certificate;
}

export interface CertificateFiles {
  accountKey(): Promise<string>;
  /** The latest for this domain from this directory. */
  readBundle(): Promise<Bundle | undefined>;
  writeBundle(bundle: Bundle): Promise<void>;
  readTries(): Promise<Tries>;
  writeTries(tries: Tries): Promise<void>;
  /** Hands it to nginx. Without one, an earlier one stays, unless nginx could not start on it. */
  serve(bundle: Bundle | undefined): Promise<void>;
  /** Has nginx answer a challenge until the result is disposed of. */
  offer(token: string, answer: string): Promise<AsyncDisposable>;
}

export function generateKey(): string {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

function unlessDamaged<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch {
    return undefined;
  }
}

export function parseBundle(pem = ''): Bundle | undefined {
  return unlessDamaged(() => {
    const leaf = new X509Certificate(pem);
    return leaf.checkPrivateKey(createPrivateKey(pem)) ? { pem, leaf } : undefined;
  });
}

function read(path: string): Promise<string | undefined> {
  return readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  });
}

async function replace(path: string, text: string, modes = PRIVATE): Promise<void> {
  if (await mkdir(dirname(path), { recursive: true })) await chmod(dirname(path), modes.dir);
  await writeFile(`${path}.new`, text, { mode: modes.file, flush: true });
  await chmod(`${path}.new`, modes.file);
  await rename(`${path}.new`, path);
}

/** Each directory and domain has files of its own, so going back to one costs no new certificate. */
export function certificateFiles(domain: string, acme: AcmeSettings): CertificateFiles {
  const directory = createHash('sha256').update(acme.directoryUrl).digest('hex').slice(0, 16);
  const [accountFile, bundleFile, triesFile] = [
    'account.key',
    `${domain}.pem`,
    `${domain}.json`,
  ].map((name) => join(acme.stateDir, directory, name)) as [string, string, string];
  const servedFile = join(acme.servedDir, SERVED_FILE);
  return {
    async accountKey() {
      const kept = await read(accountFile);
      if (kept && unlessDamaged(() => createPrivateKey(kept))) return kept;
      const key = generateKey();
      await replace(accountFile, key);
      return key;
    },
    readBundle: async () => parseBundle(await read(bundleFile)),
    writeBundle: ({ pem }) => replace(bundleFile, pem),
    async readTries() {
      const text = await read(triesFile);
      return unlessDamaged(() => triesSchema.parse(JSON.parse(text ?? ''))) ?? NO_TRIES;
    },
    writeTries: (tries) => replace(triesFile, JSON.stringify(tries)),
    async serve(bundle) {
      const served = await read(servedFile);
      if (bundle && bundle.pem !== served) await replace(servedFile, bundle.pem);
      if (!bundle && !parseBundle(served)) await rm(servedFile, { force: true });
    },
    async offer(token, answer) {
      // The CA chooses the token, and it becomes a file's name.
      if (!/^[\w-]{1,200}$/.test(token)) throw new Error('The challenge has a malformed token');
      const path = join(acme.servedDir, CHALLENGES_DIR, token);
      await replace(path, answer, PUBLIC);
      return { [Symbol.asyncDispose]: () => rm(path, { force: true }) };
    },
  };
}
