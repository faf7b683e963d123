import type { z } from 'zod';
import { mediaPolicy, videoSlots } from '../../services/domain/media/policy.ts';
import type { workerSettings } from '../../services/worker/settings.ts';
import type { Component, VolumeName } from './component.ts';
import type { Deployment } from './deployment.ts';
import { egressUrl } from './egress.ts';
import type { Placement } from './placement.ts';
import { redisWorkerUrl } from './redis.ts';
import type { Secrets } from './secrets.ts';
import { workerSpools } from './spools.ts';
import { describeService } from './talon-process.ts';

/** Where the base image has it. */
const YT_DLP = '/opt/yt-dlp/bin/yt-dlp';
/**
 * A worker (45), a yt-dlp each for a video and a track (55), and the one solver or encoder that
 * `inMemoryTurn` lets them run at a time (185). Then what each further video adds.
 */
const [BASE_MIB, FURTHER_VIDEO_MIB] = [344, 280];

/** They run strangers' input, so they hold their queues, the spools and the guard's address only. */
export function describeWorkers(
  deployment: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component[] {
  const { hostMemoryMiB = 0, workerNiceness, policies } = deployment;
  const spools = workerSpools(deployment);
  const volumes: VolumeName[] = ['spool', ...spools.map(({ volume }) => volume)];
  const slots = videoSlots(mediaPolicy.parse(policies.media), hostMemoryMiB * 2 ** 20);
  return spools.map(({ worker: name, user, volume: own }) =>
    describeService<z.input<typeof workerSettings>>(
      {
        name,
        entryPoint: 'services/worker/main',
        settings: {
          redisUrl: redisWorkerUrl(secrets, placement),
          spoolDir: placement.volumeDir(own),
          otherSpoolDirs: volumes
            .filter((volume) => volume !== own)
            .map((volume) => placement.volumeDir(volume)),
          keepFree: policies.documents.keepFree,
          ytDlp: {
            path: placement.ytDlp ?? YT_DLP,
            proxyUrl: egressUrl(placement),
            cookies: secrets.ytDlpCookies,
          },
          videoSlots: slots,
          niceness: workerNiceness,
          policy: policies.media,
        },
        user,
        mounts: volumes.map((volume) => ({ volume, writable: volume === own })),
        networks: ['workers'],
        untrusted: true,
        memory: { baseMiB: BASE_MIB + FURTHER_VIDEO_MIB * (slots - 1), share: 0 },
        after: ['redis', 'egress'],
      },
      placement,
    ),
  );
}
