import { permitFor, type Member } from '../../domain/access/principal.ts';
import type { Client } from '../../domain/directory/clients.ts';
import type { Intake } from '../../domain/documents/add-document.ts';
import type { Draft } from '../../domain/drafts/drafts.ts';
import { sendDraft } from '../../domain/drafts/send-draft.ts';
import { sendButton } from './draft-button.ts';
import type { TelegramFiles } from './telegram-files.ts';

type Sending = ReturnType<typeof sendDraft>;
export type FetchAndSend = (sender: Member, draft: Draft, client: Client) => Sending;

/** Takes a draft's file from Telegram, and makes it a document. */
export function createFetchAndSend(intake: Intake, files: TelegramFiles): FetchAndSend {
  /** Only spares a repeated tap a second download. The commit is what makes it store once. */
  const underWay = new Map<string, Sending>();

  const fetchAndSend: FetchAndSend = async (sender, draft, client) => {
    const done = new AbortController();
    try {
      const body = await files.open(draft.fileId, draft.sizeBytes, done.signal);
      return body
        ? await sendDraft(intake, permitFor(sender, 'send'), draft, { client, body })
        : 'cut-short';
    } finally {
      done.abort();
    }
  };

  return (sender, draft, client) => {
    const key = sendButton(draft, client.id);
    const sending =
      underWay.get(key) ?? fetchAndSend(sender, draft, client).finally(() => underWay.delete(key));
    underWay.set(key, sending);
    return sending;
  };
}
