import type { UploadedDocument } from '../office/operations/document-upload.ts';
import { CommandError } from '../platform/terminal/command-error.ts';
import { fileBody } from './file-body.ts';
import type { OfficeApi, Wire } from './office-api.ts';
import type { Progress } from './progress.ts';

export interface FileToSend {
  clientCode: string;
  path: string;
  name: string;
  reference?: string | undefined;
  /** The id of the sending that it is uploaded with. */
  sending?: string | undefined;
  /** The id of the document that it corrects. */
  replaces?: string | undefined;
  /** The id of the document whose signature it is. */
  signs?: string | undefined;
  /** The numbers of the accounts that it is for. */
  accounts?: number[] | undefined;
}

/** Uploads one file, and checks that the office stored the very bytes that were read. */
export async function sendFile(
  api: OfficeApi,
  { clientCode, path, name, reference, sending, replaces, signs, accounts }: FileToSend,
  progress: Progress,
): Promise<Wire<UploadedDocument>> {
  await using body = await fileBody(path, progress);
  const document = await api.upload<UploadedDocument>(
    ['clients', clientCode, 'documents'],
    { name, reference, sending, replaces, signs, accounts: accounts?.join(',') },
    body,
  );
  if (document.size === body.sizeBytes && document.sha256 === (await body.sha256()))
    return document;

  // That document was there before, and is not this upload's to recall.
  if (document.repeated) {
    throw new CommandError(
      'wrong-hash',
      'The office got other bytes than were sent.',
      'Send the file again.',
    );
  }
  const outcome = await api.post(['documents', document.id, 'recall']).then(
    () => 'The copy has been recalled. Send the file again.',
    () => `Recall the copy with: talon document recall ${document.id}`,
  );
  throw new CommandError('wrong-hash', 'The office stored other bytes than were sent.', outcome);
}
