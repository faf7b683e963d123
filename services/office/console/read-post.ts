import type { Context } from 'koa';
import { MAX_CHOSEN } from '../../domain/documents/chosen-accounts.ts';
import { chunksOf, type UploadBody } from '../../domain/documents/upload-limits.ts';
import { readMultipart, type MultipartTerms } from '../../platform/http/multipart.ts';
import { Problem } from '../problems.ts';
import { bodyOf } from '../read-call.ts';
import { wholeBody } from '../whole-body.ts';
import type { PostedFile, Visit } from './page.ts';

export const MAX_FORM_BYTES = 1024 * 1024;
/** Each ticked client is a field. */
const MAX_PLAIN_FIELDS = 25_000;
/** Each ticked account is a field. */
const MAX_FIELDS = 50 + MAX_CHOSEN;
const MAX_FIELD_BYTES = 16 * 1024;
const MAX_FILES = 5_000;

export type Post = Pick<Visit, 'form' | 'files'>;

async function* filesOf(...files: PostedFile[]): AsyncGenerator<PostedFile> {
  yield* await Promise.resolve(files);
}

export const noPost = (): Post => ({ form: new URLSearchParams(), files: filesOf() });

const MULTIPART_TERMS: MultipartTerms = {
  maxFields: MAX_FIELDS,
  maxFieldBytes: MAX_FIELD_BYTES,
  maxFiles: MAX_FILES,
  malformed: () => new Problem('cut-short', 'The form did not arrive whole.'),
  overLimit: (limit) => new Problem('too-large', `A form may carry ${limit}.`),
};

async function readFormWithFiles(ctx: Context): Promise<Post> {
  const { form, files } = await readMultipart(ctx.req, MULTIPART_TERMS);
  async function* posted(): AsyncGenerator<PostedFile> {
    for await (const { name, stream } of files)
      yield { name, body: { chunks: chunksOf(stream), declaredBytes: undefined } };
  }
  return { form, files: posted() };
}

/** A form, a form with files, or from the upload script one bare file, with the fields in the query. */
export async function readPost(
  ctx: Context,
  takesFiles: boolean,
  held?: UploadBody,
): Promise<Post> {
  if (takesFiles && ctx.is('multipart/form-data')) return readFormWithFiles(ctx);
  if (takesFiles && ctx.get('content-type') === 'application/octet-stream') {
    const form = new URLSearchParams(ctx.querystring);
    return { form, files: filesOf({ name: form.get('name') ?? '', body: held ?? bodyOf(ctx) }) };
  }
  const text = (await wholeBody(bodyOf(ctx), MAX_FORM_BYTES)).toString();
  if (text.split('&', MAX_PLAIN_FIELDS + 1).length > MAX_PLAIN_FIELDS) {
    throw new Problem('too-large', `A form may carry ${MAX_PLAIN_FIELDS} fields.`);
  }
  return { form: new URLSearchParams(text), files: filesOf() };
}
