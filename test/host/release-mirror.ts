import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { pinnedReleases } from '../../infra/host/install-pulumi.ts';
import { serve } from '../simulator/start-simulator.ts';

async function checksum(algorithm, file) {
  const hash = createHash(algorithm);
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}

/** Serves two archives, with checksums files laid out as each project's release job writes them. */
export async function startMirror(t, archives: { cli: string; provider: string }) {
  const { cli, provider } = pinnedReleases('', process.arch);
  const listings = {
    [cli.checksums]: `${'0'.repeat(64)}  other.zip\n${await checksum('sha256', archives.cli)}  ${cli.archive}\n`,
    [provider.checksums]: `${await checksum('sha1', archives.provider)}  ./${provider.archive}\n`,
  };
  const files = { [cli.archive]: archives.cli, [provider.archive]: archives.provider };
  return serve(t, (request, response) => {
    const name = basename(request.url);
    if (files[name]) createReadStream(files[name]).pipe(response);
    else response.writeHead(listings[name] ? 200 : 404).end(listings[name]);
  });
}
