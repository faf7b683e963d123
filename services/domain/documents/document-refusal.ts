/** Nothing was stored or changed. */
export class DocumentRefusedError extends Error {
  override name = 'DocumentRefusedError';
  /**
   * `unknown-client`: during the upload, the client was erased or taken from the principal.
   * `unknown-sending`: the named sending is not this client's.
   * `not-replaceable`: the document to be corrected is another client's, or is superseded already.
   * `not-signable`: the document to be signed is another client's, is recalled, or is a signature.
   * `name-taken`: the client has other bytes under this name, and the sender wished to be asked.
   * `other-accounts`: the client has this very file, for other accounts than were asked for.
   * `other-reference`: the client has this very file, under another reference.
   * `signature-accounts`: the signature's file is for other accounts than were asked for.
   */
  readonly refusal:
    | 'unknown-client'
    | 'unknown-sending'
    | 'not-replaceable'
    | 'not-signable'
    | 'name-taken'
    | 'other-accounts'
    | 'other-reference'
    | 'signature-accounts';
  /** For the last four, the document that stands in the way. */
  readonly documentId: string | undefined;

  constructor(refusal: DocumentRefusedError['refusal'], documentId?: string) {
    super();
    this.refusal = refusal;
    this.documentId = documentId;
  }
}
