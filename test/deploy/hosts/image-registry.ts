import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { $ } from 'execa';
import { DEFAULT_IMAGES } from '../../../infra/docker/default-images.ts';
import { makeCertificate } from '../../support/certificates.ts';
import { buildStandIns } from '../images/stand-ins.ts';
import { docker } from '../operator/docker.ts';
import { startDaemon } from '../rig/daemon.ts';
import { INTERNET_ADDRESS, type Layout } from '../rig/layout.ts';
import { PROXY_CAS, PROXY_FILES } from './package-proxy.ts';
import type { Plan } from './plan.ts';

const REGISTRY = `${INTERNET_ADDRESS}:5000`;
/** Where an engine looks for the registry's certificate. */
export const REGISTRY_CA = `/etc/docker/certs.d/${REGISTRY}/ca.crt`;

export async function writeFiles(root: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text);
  }
}

/** Node's image, on which a host builds the base image itself, with apt and pip. */
async function buildNode({ dir }: Layout, base: string): Promise<string> {
  const context = join(dir, 'node-image');
  await writeFiles(join(context, 'root'), PROXY_FILES);
  await cp(PROXY_CAS.from, join(context, 'root', PROXY_CAS.to));
  await writeFile(
    join(context, 'Dockerfile'),
    `FROM ${base}\nRUN rm -r /opt/yt-dlp\nCOPY root /\n`,
  );
  await docker(['build', '--network=none', '--tag=stand-in/node', context]);
  return 'stand-in/node';
}

/** Changes when any stand-in would. */
async function keyOf(rootFile: string) {
  const recipes = join(import.meta.dirname, '../images/recipes');
  const files = (await readdir(recipes)).map((name) => join(recipes, name));
  const texts = await Promise.all([...files, PROXY_CAS.from].map((file) => readFile(file, 'utf8')));
  const parts = [rootFile, process.version, PROXY_FILES, buildNode.toString(), ...texts];
  return hash('sha256', JSON.stringify(parts)).slice(0, 16);
}

/** A real registry, from which the hosts pull the stand-ins. Its content is kept between runs. */
export async function startRegistry(layout: Layout, { cacheDir, rootFile }: Plan) {
  const storage = join(cacheDir, `registry-${await keyOf(rootFile)}`);
  const { certificate, key } = await makeCertificate(`IP:${INTERNET_ADDRESS}`);
  const [pem, config] = ['registry.pem', 'registry.json'].map((name) => join(layout.dir, name));
  const settings = {
    version: '0.1',
    storage: { filesystem: { rootdirectory: storage } },
    http: { addr: REGISTRY, tls: { certificate: pem, key: pem } },
  };
  await writeFile(pem, certificate + key);
  await writeFile(config, JSON.stringify(settings));
  await startDaemon(layout, {
    name: 'registry',
    command: ['docker-registry', 'serve', config],
    ready: () => $`curl --fail --silent --max-time 5 --cacert ${pem} https://${REGISTRY}/v2/`,
  });

  const images = Object.fromEntries(
    Object.entries(DEFAULT_IMAGES).map(([name, official]) => [name, `${REGISTRY}/${official}`]),
  );
  const filled = join(storage, 'filled');
  if (!existsSync(filled)) {
    // The rig has an /etc/docker of its own.
    await writeFiles('/', { [REGISTRY_CA]: certificate });
    const built = await buildStandIns({ layout, rootFile });
    built.node = await buildNode(layout, built.base);
    for (const [name, tag] of Object.entries(images)) {
      await docker(['tag', built[name], tag]);
      await docker(['push', tag]);
    }
    await writeFile(filled, '');
  }
  return { images, certificate };
}
