import { hash } from 'node:crypto';
import type { Client } from '../domain/directory/clients.ts';
import type { DocumentRecord } from '../domain/documents/document-records.ts';
import { CommandError } from './command-error.ts';
import { fileBody, type FileBody } from './file-body.ts';
import type { OfficeApi, Wire } from './office-api.ts';
import type { Progress } from './progress.ts';

export interface Sending {
  client: Pick<Client, 'id' | 'code'>;
  path: string;
  name: string;
  /** The id of the document that it corrects. */
  replaces?: string | undefined;
  /** Makes a further document, even if this very sending has been done. */
  again?: boolean | undefined;
}

/** `sentBefore`: an earlier run stored it, and this one stored nothing. */
export type Sent = Wire<DocumentRecord> & { sentBefore: boolean };

const MAX_KEYS = 10;

/**
 * The idempotency key comes from what is sent, so a rerun after a lost answer finds the first run's
 * document. A sample is enough, since the office compares every byte before it replays an answer.
 * A key gives way to the next if its document was taken back, or has other bytes.
 */
async function upload(api: OfficeApi, sending: Sending, body: FileBody): Promise<Sent> {
  const { client, name, replaces, again } = sending;
  const [path, query] = [['clients', client.code, 'documents'], { name, replaces }];
  if (again) return { ...(await api.upload<DocumentRecord>(path, query, body)), sentBefore: false };

  const stem = hash('sha256', JSON.stringify([client.id, query, await body.readSample()]));
  for (let turn = 1; turn <= MAX_KEYS; turn += 1) {
    const stored = await api
      .uploadOnce<DocumentRecord>(path, query, body, `${stem}-${turn}`)
      .catch((error: unknown) => {
        if (!(error instanceof CommandError && error.kind === 'key-reused')) throw error;
      });
    if (!stored) continue;
    if (!stored.replayed) return { ...stored.json, sentBefore: false };
    const now = await api.get<DocumentRecord>(['documents', stored.json.id]);
    if (!now.recalledAt && !now.deletedAt) return { ...now, sentBefore: true };
  }
  const found = `This file has been sent, and then recalled or changed, ${MAX_KEYS} times in a day.`;
  throw new CommandError('bad-file', found, 'To send it all the same, add --again.');
}

/** Uploads one file, and checks that the office stored the very bytes that were read. */
export async function sendFile(
  api: OfficeApi,
  sending: Sending,
  progress: Progress,
): Promise<Sent> {
  await using body = await fileBody(sending.path, progress);
  const document = await upload(api, sending, body);
  if (document.size === body.sizeBytes && document.sha256 === (await body.sha256()))
    return document;

  const outcome = await api.post(['documents', document.id, 'recall']).then(
    () => 'The copy has been recalled. Send the file again.',
    () => `Recall the copy with: talon document recall ${document.id}`,
  );
  throw new CommandError('wrong-hash', 'The office stored other bytes than were sent.', outcome);
}
