import { existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { downloadRelease, type Release } from './download-release.ts';
import type { Host } from './host.ts';
import { pulumi, pulumiEnvironment, pulumiProgram } from './pulumi.ts';
import { must } from './runner.ts';

export const PULUMI_VERSION = '3.259.0';
/** The version of `@pulumi/docker`, which asks for exactly its own provider. */
export const PROVIDER_VERSION = '5.2.0';
const RELEASES_URL = 'https://github.com/pulumi';

export function pinnedReleases(
  base: string,
  architecture: string,
): Record<'cli' | 'provider', Release> {
  const goArchitecture = architecture === 'x64' ? 'amd64' : architecture;
  return {
    cli: {
      folderUrl: `${base}/pulumi/releases/download/v${PULUMI_VERSION}`,
      archive: `pulumi-v${PULUMI_VERSION}-linux-${architecture}.tar.gz`,
      checksums: `pulumi-${PULUMI_VERSION}-checksums.txt`,
    },
    provider: {
      folderUrl: `${base}/pulumi-docker/releases/download/v${PROVIDER_VERSION}`,
      archive: `pulumi-resource-docker-v${PROVIDER_VERSION}-linux-${goArchitecture}.tar.gz`,
      checksums: `pulumi-docker_${PROVIDER_VERSION}_checksums.txt`,
    },
  };
}

export async function installPulumi(host: Host, releasesUrl = RELEASES_URL): Promise<void> {
  const { paths, run } = host;
  const { cli, provider } = pinnedReleases(releasesUrl.replace(/\/+$/, ''), host.architecture);
  // Beside the destination, so that the last step is a rename; and /tmp may be memory.
  const scratch = join(dirname(paths.pulumiDir), 'download');
  const remove = (path: string) => rm(path, { recursive: true, force: true });
  await using held = new AsyncDisposableStack();
  held.defer(() => remove(scratch));
  const fetchArchive = async (release: Release) => {
    await remove(scratch);
    await mkdir(scratch, { recursive: true });
    return downloadRelease(release, scratch);
  };

  const present = await run([pulumiProgram(host), 'version'], { env: pulumiEnvironment(host) });
  if (present.stdout.replace(/^v/, '') !== PULUMI_VERSION) {
    host.say(`==> Installing Pulumi ${PULUMI_VERSION}`);
    await must(run, ['tar', '--no-same-owner', '-xzf', await fetchArchive(cli), '-C', scratch]);
    await remove(paths.pulumiDir);
    await rename(join(scratch, 'pulumi'), paths.pulumiDir);
  }

  const plugin = join(paths.pulumiHome, 'plugins', `resource-docker-v${PROVIDER_VERSION}`);
  if (!existsSync(plugin) || existsSync(`${plugin}.partial`)) {
    host.say(`==> Installing Pulumi's Docker provider ${PROVIDER_VERSION}`);
    const install = ['plugin', 'install', 'resource', 'docker', PROVIDER_VERSION, '--reinstall'];
    await pulumi(host, [...install, '--file', await fetchArchive(provider)]);
  }
}
