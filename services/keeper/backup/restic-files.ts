import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { trustedCas } from '../../platform/http/served-certificate.ts';
import type { BackupSettings } from './settings.ts';

/** Writes the settings that restic takes only as files, and returns the variables that name them. */
export async function writeResticFiles(
  dir: string,
  { caCertificate, env }: Pick<BackupSettings, 'caCertificate' | 'env'>,
): Promise<Record<string, string>> {
  const contents = {
    // Every version of restic reads this one. RESTIC_CACERT came with 0.16.
    SSL_CERT_FILE: trustedCas(caCertificate)?.join('\n'),
    GOOGLE_APPLICATION_CREDENTIALS: env.GOOGLE_APPLICATION_CREDENTIALS,
  };
  const variables: Record<string, string> = {};
  for (const [name, content] of Object.entries(contents)) {
    const path = join(dir, name.toLowerCase());
    if (content === undefined) {
      await rm(path, { force: true });
      continue;
    }
    // Renamed into place, because a restic of another process may be reading it.
    const written = `${path}.${randomUUID()}`;
    try {
      await writeFile(written, content, { mode: 0o600 });
      await rename(written, path);
    } finally {
      await rm(written, { force: true });
    }
    variables[name] = path;
  }
  return variables;
}
