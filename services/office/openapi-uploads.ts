// tus has a specification of its own, so only what is Talon's is described here.
import type { ProblemKind } from './problems.ts';
import { UPLOAD_HEADER } from './uploads.ts';

const operationOf = (
  refusals: object,
  operationId: string,
  summary: string,
  status: number,
  description?: string,
): object => ({
  operationId,
  summary,
  description: `The least role is sender. A send-only key may too. See tus 1.0.${description ? ` ${description}` : ''}`,
  responses: { [status]: { description: 'Done.' }, ...refusals },
});

export const UPLOAD_PROBLEMS: ProblemKind[] = [
  'unknown-client',
  'unknown-upload',
  'upload-refused',
  'too-large',
  'no-room',
];

/** `refusals` are the responses for those problems. */
export const uploadPaths = (refusals: object): Record<string, object> => ({
  '/uploads': {
    post: operationOf(
      refusals,
      'createUpload',
      'Begin a resumable upload, which becomes a document once it is whole',
      201,
      'The metadata is `client` and `filename`, and optionally the other query parameters of ' +
        '`addDocument`. With the metadata `hold` instead, the upload waits for a call that takes a ' +
        'file and has its id in the header `Talon-Upload`.',
    ),
  },
  '/uploads/{id}': {
    parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }],
    head: operationOf(refusals, 'findUpload', 'Ask how much of an upload has arrived', 200),
    patch: operationOf(
      refusals,
      'continueUpload',
      'Send more of an upload',
      204,
      'The last answer has the header `Talon-Document`.',
    ),
    delete: operationOf(refusals, 'cancelUpload', 'Give up an upload', 204),
  },
});

export const UPLOAD_PARAMETER = {
  name: UPLOAD_HEADER,
  in: 'header',
  description: 'The id of a whole upload with the metadata `hold`, which then stands for the body.',
  schema: { type: 'string' },
};
