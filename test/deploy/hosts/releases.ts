import { join } from 'node:path';
import { $ } from 'execa';
import { startMirror } from '../../host/release-mirror.ts';
import type { Lifetime } from '../../support/lifetime.ts';
import { type Layout } from '../rig/layout.ts';
import { publish } from './relay.ts';

/** Serves the Pulumi that is on the PATH as its releases are served. Answers `--releases-url`. */
export async function serveReleases(t: Lifetime, { dir }: Layout): Promise<string> {
  async function pack(name: string, folder: string, programs: string[]) {
    const files = (await $({ lines: true })`which ${programs}`).stdout;
    await $`tar -I ${'gzip -1'} -chf ${join(dir, name)} --transform=s,.*/,${folder}, ${files}`;
    return join(dir, name);
  }
  const [cli, provider] = await Promise.all([
    pack('cli.tar.gz', 'pulumi/', ['pulumi', 'pulumi-language-nodejs']),
    pack('provider.tar.gz', '', ['pulumi-resource-docker']),
  ]);
  return publish(await startMirror(t, { cli, provider }));
}
