import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import { sql } from 'slonik';
import { describeStack } from '../../infra/stack/describe-stack.ts';
import { generateSecrets } from '../../infra/stack/secrets.ts';
import { createApiKey } from '../../services/domain/access/api-keys.ts';
import { HOST, permitFor } from '../../services/domain/access/principal.ts';
import { createSignInLink } from '../../services/domain/sessions/sign-in-links.ts';
import { formTokenOf } from '../../services/platform/http/session-cookie.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { limitHeaps } from '../faults/memory-limits.ts';
import { sampleDeployment } from '../infra/sample-deployment.ts';
import { makeCertificate } from '../support/certificates.ts';
import { heldBy, temporaryDir, type Lifetime } from '../support/lifetime.ts';
import { waitFor } from '../support/wait.ts';

/** The office alone, with the flags and the heap that it has on a 2 GB host, and an admin of it. */
export async function startSmallestOffice(t: Lifetime, { owner, urlAs }) {
  const held = heldBy(t);
  const dir = await temporaryDir(held);
  const tls = await makeCertificate('DNS:docs.example.com');
  const component = describeStack(
    sampleDeployment({ watched: false }),
    { ...generateSecrets(), botToken: '1:a', alertBotToken: '2:b', tls },
    {
      listenHost: '127.0.0.1',
      host: () => '127.0.0.1',
      port: () => 1,
      monitoringPort: () => 1,
      volumeDir: () => dir,
      configDir: () => dir,
      script: (entryPoint) => packagePath(`${entryPoint}.ts`),
      setsSysctls: false,
      sizes: {
        nginxWorkers: 1,
        poolSize: 8,
        postgresConnections: 200,
        postgresBuffersMiB: 64,
        redisMiB: 64,
      },
    },
  ).find(({ name }) => name === 'office');
  const socketPath = join(dir, 'office.sock');
  const settings = {
    ...JSON.parse(component.env.TALON_SETTINGS),
    listen: { path: socketPath },
    monitoring: { host: '127.0.0.1', port: 0 },
    postgres: { url: urlAs('talon_office'), poolSize: 8 },
  };
  const office = execa(process.execPath, component.command.slice(1), {
    env: { ...component.env, ...limitHeaps(component), TALON_SETTINGS: JSON.stringify(settings) },
    stderr: 'inherit',
    reject: false,
  });
  held.defer(async () => void (office.kill('SIGKILL'), await office));

  const send = (path: string, body: string | Buffer, headers: object) =>
    new Promise<{ status: number; text: string; cookie?: string }>((resolve, reject) => {
      const call = request({ socketPath, path, method: 'POST', headers: { ...headers } });
      call.on('error', reject).end(body);
      call.on('response', (response) => {
        const cookie = response.headers['set-cookie']?.[0].split(';')[0];
        const told = (text: string) => resolve({ status: response.statusCode, text, cookie });
        text(response).then(told, reject);
      });
    });
  await waitFor(() => send('/', '', {}), 'the office to start');

  const admin = permitFor(HOST, 'manage-access');
  const { key } = await createApiKey(owner, admin, { name: 'test', role: 'admin' });
  const staffId = await owner.oneFirst(
    sql.unsafe`insert into staff (name, role) values ('Admin', 'admin') returning id`,
  );
  const link = await createSignInLink(owner, admin, { staffId, publicUrl: '' });
  const ownPage = { 'sec-fetch-site': 'same-origin' };
  const { cookie } = await send(link.url, '', ownPage);
  const session = { ...ownPage, cookie, 'x-form-token': formTokenOf(cookie.split('=')[1]) };
  return {
    api: (path: string, body: string | Buffer, headers = {}) =>
      send(`/api/v1${path}`, body, { authorization: `Bearer ${key}`, ...headers }),
    page: (path: string, body: string | Buffer, type = 'application/octet-stream') =>
      send(`/console${path}`, body, { ...session, 'content-type': type }),
  };
}
