import { execa } from 'execa';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { LOOPBACK, type Placement } from '../stack/placement.ts';
import type { Policies } from '../stack/policies.ts';

const INSTALL_TIMEOUT_MS = 15 * 60_000;

/** The path of the pinned yt-dlp. After `./bootstrap.sh`, this finds nothing to do. */
export async function installYtDlp(signal?: AbortSignal): Promise<string> {
  const venv = packagePath('.venv');
  const { failed, stderr } = await execa('sh', [packagePath('infra/docker/base/yt-dlp.sh'), venv], {
    cancelSignal: signal,
    timeout: INSTALL_TIMEOUT_MS,
    reject: false,
  });
  if (failed) {
    throw new OperatorError(`Cannot install yt-dlp. It needs python3-venv and PyPI.\n${stderr}`);
  }
  return `${venv}/bin/yt-dlp`;
}

export const sampleSiteHost = (placement: Placement): string =>
  `${LOOPBACK}:${placement.port('sample-site')}`;

/**
 * Lets the workers through to the sample site, and to no other port of this machine. Tracks are
 * searched for there alone.
 */
export function withSampleSite(policies: Policies, host: string): Policies {
  const { media } = policies;
  const egress = { exceptions: [...media.egress.exceptions, host] };
  const trackSources = ['tube', 'cloud'].map((name) => ({
    name,
    search: `http://${host}/tracks/${name}?q={query}`,
  }));
  const platforms = {
    ...media.platforms,
    'sample-tracks': { hosts: [`${host}/tracks/`], tracks: true },
  };
  return { ...policies, media: { ...media, egress, trackSources, platforms } };
}
