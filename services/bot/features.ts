import type { Composer } from 'grammy';
import type { Database } from '../platform/postgres/database.ts';
import type { BotContext } from './context.ts';
import { helpComposer } from './help/composer.ts';
import { pastedLinkComposer } from './help/pasted-link.ts';
import { inboxComposer } from './inbox/composer.ts';
import { incomingComposer } from './incoming/composer.ts';
import { receiptComposer } from './incoming/receipt-composer.ts';
import { receiptParts } from './incoming/receipt.ts';
import { invitationsComposer } from './invitations/composer.ts';
import { phoneComposer } from './invitations/phone-composer.ts';
import { languageComposer } from './language/composer.ts';
import { leavingComposer } from './leaving/composer.ts';
import { linksComposer } from './links/composer.ts';
import { mediaComposer } from './media/composer.ts';
import type { MediaParts } from './media/parts.ts';
import type { BotMetrics } from './metrics.ts';
import { noticesComposer } from './notices/composer.ts';
import type { ReaderOf } from './reader.ts';
import { requestsComposer } from './requests/composer.ts';
import type { BotSettings } from './settings.ts';
import { signInComposer } from './sign-in/composer.ts';
import { fileTaker, staffComposer } from './staff/composer.ts';
import { telegramFiles } from './staff/telegram-files.ts';
import { webInboxComposer } from './web-inbox/composer.ts';

export interface FeatureParts {
  settings: BotSettings;
  database: Database;
  readerOf: ReaderOf;
  media: MediaParts;
  metrics: BotMetrics;
}

/** In the order in which they are offered an update. */
export function composers(parts: FeatureParts): Composer<BotContext>[] {
  const { settings, database, readerOf, metrics } = parts;
  const { store, limits } = parts.media;
  const policy = { ...limits.policy, maxSize: settings.maxDocumentSize };
  const intake = { database, store, limits: { ...limits, policy } };
  const files = telegramFiles(settings.telegram);
  const { incoming } = settings.policies;
  return [
    pastedLinkComposer({ publicUrl: settings.publicUrl }),
    signInComposer({ database, publicUrl: settings.publicUrl }),
    webInboxComposer({ database, publicUrl: settings.publicUrl, policy: settings.policies.inbox }),
    linksComposer({
      database,
      publicUrl: settings.publicUrl,
      terms: settings.policies.links,
      onIssuance: (outcome) => metrics.linkRequests.inc({ outcome }),
    }),
    // Before media, since a file's caption may have a link.
    incomingComposer({ database, policy: incoming, takeAsStaff: fileTaker(intake, files) }),
    receiptComposer(receiptParts(database, settings)),
    requestsComposer({ database }),
    mediaComposer(parts.media),
    invitationsComposer({
      database,
      policy: settings.policies.invitations,
      onWrongCode: () => metrics.wrongCodes.inc(),
    }),
    phoneComposer({ database }),
    leavingComposer({ database }),
    languageComposer({ database, readerOf }),
    staffComposer(intake, files),
    noticesComposer({ database }),
    inboxComposer({ database }),
    helpComposer({ database, media: parts.media.policy }),
  ];
}
