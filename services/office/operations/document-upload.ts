import { z } from 'zod';
import { alsoPermit, type AddingPermit } from '../../domain/access/principal.ts';
import { addDocument } from '../../domain/documents/add-document.ts';
import { chosenAccounts, findChosenIds } from '../../domain/documents/chosen-accounts.ts';
import { documentName } from '../../domain/documents/document-name.ts';
import { documentRecord } from '../../domain/documents/document-records.ts';
import { documentReference } from '../../domain/documents/reference.ts';
import { isSignature } from '../../domain/documents/signatures.js';
import type { UploadLimits, UploadRefusal } from '../../domain/documents/upload-limits.ts';
import { operation } from '../operation.ts';
import { invalid, Problem, tooLarge } from '../problems.ts';
import { byCode, uuid } from './fields.ts';
import { requireClient } from './lookups.ts';

export function uploadProblem(
  refusal: UploadRefusal,
  { maxSize, keepFree }: UploadLimits['policy'],
): Problem {
  const bytes = (count: number): string => `${count.toLocaleString('en')} bytes`;
  switch (refusal) {
    case 'empty':
      return new Problem('empty-file', 'The file is empty, so nothing was stored.');
    case 'cut-short':
      return new Problem('cut-short', 'The upload ended early, so nothing was stored.');
    case 'too-large':
      return tooLarge(
        `The file is over the limit of ${bytes(maxSize)} (maxSize in documents.yaml), ` +
          'so nothing was stored.',
        maxSize,
      );
    case 'no-room':
      return new Problem(
        'no-room',
        `The disk has no room for the file while keeping ${bytes(keepFree)} free ` +
          '(keepFree in documents.yaml), so nothing was stored. Free some space and try again.',
      );
  }
}

/** `accounts=1,2` or `accounts=1&accounts=2`. */
const accountsInQuery = z
  .union([z.string(), z.array(z.string())])
  .transform((given) =>
    [given]
      .flat()
      .flatMap((text) => text.split(','))
      .map(Number),
  )
  .pipe(chosenAccounts)
  .optional()
  .describe(
    "Accounts' numbers with commas between: the client's accounts that it is for. By default " +
      'it is for all or, as a correction, for those of the document that it replaces.',
  );

const uploadedDocument = documentRecord.extend({
  repeated: z
    .boolean()
    .describe(
      'The client had this name with these bytes. This is that document, and nobody was told.',
    ),
  namesake: z
    .guid()
    .nullable()
    .describe("The client's newest document that keeps other bytes under this name."),
});
export type UploadedDocument = z.output<typeof uploadedDocument>;

/** What a sender may say of a file besides its name. */
export const ADDRESSING = {
  sending: uuid
    .optional()
    .describe(
      "The client's sending that it is uploaded with. While that is open, the notice waits. " +
        'Without it, files that are posted one after another share an untitled sending.',
    ),
  replaces: uuid
    .optional()
    .describe("The client's document that this one corrects. It is recalled."),
  signs: uuid
    .optional()
    .describe(
      "The client's document that this detached signature signs. By default its name tells.",
    ),
  changed: z
    .enum(['hold', 'add'])
    .optional()
    .describe(
      'For a name that the client already has with other content: refuse the file, or by ' +
        'default send it beside that document.',
    ),
  accounts: accountsInQuery,
  reference: documentReference
    .optional()
    .describe(
      'Your own id for it, such as an invoice number. Several documents may share one. A ' +
        'correction by default has that of the document that it replaces.',
    ),
};

/** Correcting a document and choosing its accounts are more than adding one. Throws `AccessError`. */
export function requireAddressing(
  permit: AddingPermit,
  { replaces, accounts }: { replaces?: unknown; accounts?: unknown },
): void {
  if (replaces || accounts) alsoPermit(permit, 'send');
}

export const uploadOperation = operation({
  id: 'addDocument',
  summary: "Store the body as a client's document, and tell the client's accounts",
  method: 'post',
  path: '/clients/{code}/documents',
  right: 'add-documents',
  params: byCode,
  query: z.strictObject({ name: documentName, ...ADDRESSING }),
  takesFile: true,
  status: 201,
  answer: uploadedDocument,
  problems: [
    'unknown-client',
    'unknown-account',
    'unknown-sending',
    'not-replaceable',
    'not-signable',
    'name-taken',
    'other-accounts',
    'other-reference',
    'signature-accounts',
    'empty-file',
    'cut-short',
    'too-large',
    'no-room',
  ],
  async handle({ params, query, file, permit }, parts) {
    requireAddressing(permit, query);
    const client = await requireClient(parts.database, permit, params.code);
    if (query.signs && !isSignature(query.name)) {
      throw invalid('signs', 'signs: the name must end in .sig, .p7s or .sgn.');
    }
    const chosenIds =
      query.accounts && (await findChosenIds(parts.database, permit, client.id, query.accounts));
    const addition = await addDocument(parts, permit, {
      client,
      ...query,
      sendingId: query.sending,
      chosenIds,
      body: file,
    });
    parts.metrics.uploads.inc({ outcome: addition.outcome });
    if (!('document' in addition)) throw uploadProblem(addition.outcome, parts.limits.policy);
    const { outcome, document, namesakeId } = addition;
    if (outcome === 'added') parts.metrics.uploadedBytes.inc(document.size);
    return { ...document, repeated: outcome === 'repeated', namesake: namesakeId };
  },
});
