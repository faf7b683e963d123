import { permitFor, type Member } from '../../domain/access/principal.ts';
import type { Client } from '../../domain/directory/clients.ts';
import type { Intake } from '../../domain/documents/add-document.ts';
import type { Draft } from '../../domain/drafts/drafts.ts';
import { sendDraft, type DraftOutcome } from '../../domain/drafts/send-draft.ts';
import { sendButton } from './draft-button.ts';
import type { TelegramFiles } from './telegram-files.ts';

export type FetchAndSend = (sender: Member, draft: Draft, client: Client) => Promise<DraftOutcome>;

/** Takes a draft's files from Telegram, and makes them documents. */
export function createFetchAndSend(intake: Intake, files: TelegramFiles): FetchAndSend {
  /** Only spares a repeated tap a second download. The commit is what makes it store once. */
  const underWay = new Map<string, Promise<DraftOutcome>>();

  return (sender, draft, client) => {
    const key = sendButton(draft, client.id);
    const outcome =
      underWay.get(key) ??
      sendDraft(intake, permitFor(sender, 'send'), draft, {
        client,
        fetch: ({ fileId, sizeBytes }, done) => files.open(fileId, sizeBytes, done),
      }).finally(() => underWay.delete(key));
    underWay.set(key, outcome);
    return outcome;
  };
}
