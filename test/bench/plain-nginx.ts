import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { findExecutables } from '../../infra/local/executables.ts';
import { reserveFreePort } from '../../infra/local/ports.ts';
import { STATE_HANDLE } from '../../infra/local/site.ts';
import { call } from '../support/api.ts';
import { temporaryDir } from '../support/lifetime.ts';
import type { Stack } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';

/** The yardstick: one nginx worker that serves the files of `dir` with the stack's TLS settings. */
export async function startPlainNginx(stack: Stack, held: AsyncDisposableStack) {
  const [dir, port] = [await temporaryDir(held), await reserveFreePort(held)];
  await chmod(dir, 0o755);
  const stateDir = join(stack.dir, 'state');
  const shipped = await readFile(join(stateDir, 'config/nginx/nginx.conf'), 'utf8');
  const tls = shipped.match(/^\s*(ssl_|\w+_temp_path ).*$/gm).join('\n');
  const configFile = join(dir, 'nginx.conf');
  await writeFile(
    configFile,
    `daemon off;
    pid "${dir}/nginx.pid";
    events {}
    http {
      access_log off;
      keepalive_requests 100000;
      server {
        listen 127.0.0.1:${port} ssl;
        root "${dir}";
        ${tls.replaceAll(`${STATE_HANDLE}/nginx`, dir).replaceAll(STATE_HANDLE, stateDir)}
      }
    }`,
  );
  const { nginx } = await findExecutables();
  const server = execa(nginx, ['-e', 'stderr', '-c', configFile], { reject: false });
  held.defer(async () => {
    server.kill();
    await server;
  });
  const url = `https://127.0.0.1:${port}`;
  await waitFor(() => call(`${url}/ready`), 'plain nginx');
  return { dir, url, pids: { nginx: server.pid } };
}
