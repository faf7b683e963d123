import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { placeLocally } from '../../infra/local/local-placement.ts';
import { loadCertificate, loadSecrets } from '../../infra/local/local-secrets.ts';
import { openSite } from '../../infra/local/site.ts';
import { Supervisor } from '../../infra/local/supervisor.ts';
import type { Deployment } from '../../infra/stack/deployment.ts';
import { describeNginx } from '../../infra/stack/nginx/describe-nginx.ts';
import { listen, type RequestHandler } from '../../services/platform/http/server.ts';
import { heldBy, temporaryDir, type Lifetime } from '../support/lifetime.ts';
import { processesOf } from './processes.ts';

/** The nginx that ships, with the test's own handlers behind it. */
export async function startNginx(
  t: Lifetime,
  deployment: Deployment,
  { tls = false, setsSysctls = false, httpPort = undefined as number | undefined } = {},
) {
  const held = heldBy(t);
  const site = await openSite(await temporaryDir(held), held);
  const wanted = { work: { nginx: undefined }, monitored: ['nginx'] };
  const placement = { ...(await placeLocally(site, wanted, held)), setsSysctls, httpPort };
  const secrets = {
    ...(await loadSecrets(site)),
    tls: tls ? await loadCertificate(site) : undefined,
  };
  const component = describeNginx(deployment, secrets, placement);
  await held.use(new Supervisor(site)).startAll([component]);
  const port = placement.port('nginx');
  return {
    port,
    component,
    url: `${tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    certificate: secrets.tls?.certificate,
    stateDir: site.stateDir,
    scratchDir: join(site.stateDir, 'nginx'),
    log: () => readFile(join(site.logsDir, 'nginx.log'), 'utf8'),
    /** The pids of the workers that take new connections. */
    acceptingWorkers: () =>
      processesOf(site.dir)
        .filter(({ title }) => /^nginx: worker process(?! is shutting down)/.test(title))
        .map(({ pid }) => pid),
    /** Stands in for a service until the answer is disposed of. */
    async serve(name: string, handler: RequestHandler): Promise<AsyncDisposable> {
      const path = `/proc/self/fd/${site.stateFd}/socket-${name}/${name}.sock`;
      const server = await listen(handler, { path });
      return { [Symbol.asyncDispose]: () => server.close(0) };
    },
  };
}
