import type { z } from 'zod';
import { mediaPolicy, videoSlots } from '../../services/domain/media/policy.ts';
import type { workerSettings } from '../../services/worker/settings.ts';
import type { Component } from './component.ts';
import { workerNames, type Deployment } from './deployment.ts';
import { egressUrl } from './egress.ts';
import type { Placement } from './placement.ts';
import { redisWorkerUrl } from './redis.ts';
import type { Secrets } from './secrets.ts';
import { describeService } from './talon-process.ts';

/** Where the base image has it. */
const YT_DLP = '/opt/yt-dlp/bin/yt-dlp';
/** A worker with the programs of one video and one track, and what each further video adds. */
const [BASE_MIB, FURTHER_VIDEO_MIB] = [344, 280];

/** They run strangers' input, so they hold their queues, the spool and the guard's address only. */
export function describeWorkers(
  { workers = 0, hostMemoryMiB = 0, workerNiceness, policies }: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component[] {
  const slots = videoSlots(mediaPolicy.parse(policies.media), hostMemoryMiB * 2 ** 20);
  return workerNames(workers).map((name) =>
    describeService<z.input<typeof workerSettings>>(
      {
        name,
        entryPoint: 'services/worker/main',
        settings: {
          redisUrl: redisWorkerUrl(secrets, placement),
          spoolDir: placement.volumeDir('spool'),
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
        mounts: [{ volume: 'spool', writable: true }],
        networks: ['workers'],
        untrusted: true,
        memory: { baseMiB: BASE_MIB + FURTHER_VIDEO_MIB * (slots - 1), share: 0 },
        after: ['redis', 'egress'],
      },
      placement,
    ),
  );
}
