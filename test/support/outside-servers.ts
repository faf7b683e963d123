import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { Redis } from 'ioredis';
import { sql } from 'slonik';
import { placeLocally } from '../../infra/local/local-placement.ts';
import { reserveFreePort } from '../../infra/local/ports.ts';
import { openSite } from '../../infra/local/site.ts';
import { Supervisor } from '../../infra/local/supervisor.ts';
import { describePostgres } from '../../infra/stack/postgres.ts';
import { describeRedis, redisUrl, redisWorkerUrl } from '../../infra/stack/redis.ts';
import { generateSecrets } from '../../infra/stack/secrets.ts';
import { makeCertificate } from './certificates.ts';
import { heldBy, temporaryDir, type Lifetime } from './lifetime.ts';
import { openPool } from './postgres.ts';

/** Postgres and Redis as a provider gives them: behind TLS, and with an owner who is no superuser. */
export async function startOutsideServers(t: Lifetime) {
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const site = await openSite(dir, held);
  const work = { postgres: undefined, redis: undefined };
  const placement = await placeLocally(site, { work, monitored: [] }, held);
  const secrets = generateSecrets();
  const { certificate, key } = await makeCertificate('DNS:localhost');
  const caFile = join(dir, 'ca.pem');
  await writeFile(caFile, certificate);
  setDefaultCACertificates([...getCACertificates(), certificate]);
  const pem = (name: string) => `${placement.configDir(name)}/server.pem`;

  const postgres = describePostgres(secrets, placement);
  postgres.env.POSTGRES_USER = 'administrator';
  postgres.env.POSTGRES_DB = 'unused';
  postgres.files = {
    'server.pem': certificate + key,
    'hba.conf': 'hostssl all all 127.0.0.1/32 scram-sha-256\n',
  };
  postgres.command.push(
    ...['-c', 'ssl=on', '-c', `hba_file=${placement.configDir('postgres')}/hba.conf`],
    ...['-c', `ssl_cert_file=${pem('postgres')}`, '-c', `ssl_key_file=${pem('postgres')}`],
  );
  const redis = describeRedis(secrets, placement);
  const tlsPort = await reserveFreePort(held);
  redis.files['server.pem'] = certificate + key;
  redis.files['redis.conf'] += `tls-port ${tlsPort}
tls-cert-file ${pem('redis')}
tls-key-file ${pem('redis')}
tls-auth-clients no
`;
  await held.use(new Supervisor(site)).startAll([postgres, redis]);

  const server = `localhost:${placement.port('postgres')}`;
  const administrator = await openPool(
    `postgresql://administrator:${secrets.postgresPasswords.talon}@${server}/postgres?sslmode=require`,
    held,
  );
  await administrator.query(sql.unsafe`create role talon login createrole password 'p@ss/w:rd%'`);
  await administrator.query(sql.unsafe`create database office owner talon`);
  const overTls = (url: string) => url.replace(/^redis(.*)@.*/, `rediss$1@localhost:${tlsPort}`);
  return {
    caFile,
    administrator,
    redisAdministrator: held.adopt(new Redis(redisUrl(secrets, placement)), (r) => r.disconnect()),
    postgresUrl: `postgresql://talon:${encodeURIComponent('p@ss/w:rd%')}@${server}/office`,
    redis: {
      url: overTls(redisUrl(secrets, placement)),
      workerUrl: overTls(redisWorkerUrl(secrets, placement)),
    },
  };
}
