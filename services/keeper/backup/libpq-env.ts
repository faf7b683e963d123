import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getCACertificates } from 'node:tls';
import { databaseName } from './databases.ts';

/** To libpq `require` means no check, so it is told to check, with the CAs that Node trusts. */
async function verifiedTls(tmpDir: string): Promise<Record<string, string>> {
  const PGSSLROOTCERT = join(tmpDir, 'trusted.pem');
  await writeFile(PGSSLROOTCERT, getCACertificates().join('\n'));
  return { PGSSLMODE: 'verify-full', PGSSLROOTCERT };
}

/** Tells pg_dump and pg_restore where to go, keeping the password out of the process list. */
export async function libpqEnv(url: string, tmpDir: string): Promise<Record<string, string>> {
  const { hostname, port, username, password, searchParams } = new URL(url);
  return {
    ...(searchParams.get('sslmode') === 'require' && (await verifiedTls(tmpDir))),
    PGHOST: hostname,
    PGPORT: port,
    PGUSER: decodeURIComponent(username),
    PGPASSWORD: decodeURIComponent(password),
    PGDATABASE: databaseName(url),
    PGCONNECT_TIMEOUT: '30',
  };
}
