import type { z } from 'zod';
import { uploadKeyOf } from '../../services/domain/uploads/places.ts';
import type { inboxSettings } from '../../services/inbox/settings.ts';
import type { Component } from './component.ts';
import type { Deployment } from './deployment.ts';
import type { Placement } from './placement.ts';
import { postgresUrl } from './postgres.ts';
import type { Secrets } from './secrets.ts';
import { ownSocket, socketPath } from './sockets.ts';
import { describeService } from './talon-process.ts';

/** The web inbox. It has no document key and mounts no documents: only clients' uploads, on their way in. */
export function describeInbox(
  { publicUrl, botUsername, chatRoot, office, policies }: Deployment,
  secrets: Secrets,
  placement: Placement,
): Component {
  return describeService<z.input<typeof inboxSettings>>(
    {
      name: 'inbox',
      entryPoint: 'services/inbox/main',
      settings: {
        listen: { path: socketPath(placement, 'inbox') },
        postgres: { url: postgresUrl('talon_inbox', secrets, placement), poolSize: 4 },
        publicUrl,
        botUsername,
        chatRoot,
        office,
        hasMail: secrets.smtp !== undefined,
        uploadsDir: placement.volumeDir('uploads'),
        uploadKey: uploadKeyOf(Buffer.from(secrets.documentKey, 'hex')).toString('hex'),
        policies: { inbox: policies.inbox, incoming: policies.incoming, links: policies.links },
      },
      mounts: [ownSocket('inbox'), { volume: 'uploads', writable: true }],
      memory: { baseMiB: 128, share: 0.01 },
      after: ['migrator'],
    },
    placement,
  );
}
