import { on } from 'node:events';
import { finished, type Readable } from 'node:stream';
import busboy, { type Busboy, type FileInfo } from 'busboy';
import type { Context } from 'koa';
import { MAX_CHOSEN } from '../../domain/documents/chosen-accounts.ts';
import { Problem } from '../problems.ts';
import { bodyOf, chunksOf } from '../read-call.ts';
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

const malformed = (): Problem => new Problem('cut-short', 'The form did not arrive whole.');

function createParser({ req: { headers } }: Context): Busboy {
  try {
    return busboy({
      headers,
      preservePath: true,
      defParamCharset: 'utf8',
      limits: { fields: MAX_FIELDS, fieldSize: MAX_FIELD_BYTES, files: MAX_FILES },
    });
  } catch {
    throw malformed();
  }
}

/** Returns at the first file, so that the form's token is checked before any file is read. */
async function readMultipart(ctx: Context): Promise<Post> {
  const form = new URLSearchParams();
  const parser = createParser(ctx);
  const arrivals = on(parser, 'file', { close: ['finish'] });
  // Later, because the parser goes on with its present chunk after it has told of a limit.
  const overLimit = (limit: string) => () =>
    process.nextTick(() => parser.destroy(new Problem('too-large', `A form may carry ${limit}.`)));
  const tooManyFields = overLimit(`${MAX_FIELDS} fields of ${MAX_FIELD_BYTES} bytes`);
  parser.on('field', (name, value, { valueTruncated }) =>
    valueTruncated ? tooManyFields() : form.append(name, value),
  );
  parser.on('fieldsLimit', tooManyFields);
  parser.on('filesLimit', overLimit(`${MAX_FILES} files`));
  // Whoever reads a file or waits for the next is told of an error. Nobody may be doing either.
  parser.on('file', (_field, stream) => stream.on('error', () => {}));
  parser.on('error', () => {});
  // The parser waits only for a file that overflows its buffer. Small ones would pile up unread.
  let filesWaiting = 0;
  parser.on('file', () => filesWaiting++ === 0 && parser.cork());
  finished(ctx.req, (error) => error && parser.destroy(error));
  ctx.req.pipe(parser);

  const nextFile = (): Promise<IteratorResult<unknown[]>> =>
    arrivals.next().catch((error: unknown) => {
      throw error instanceof Problem ? error : malformed();
    });
  const first = await nextFile();
  async function* files(): AsyncGenerator<PostedFile> {
    for (let arrival = first; !arrival.done; arrival = await nextFile()) {
      if (--filesWaiting === 0) parser.uncork();
      const [, stream, { filename: name }] = arrival.value as [string, Readable, FileInfo];
      // An input with nothing chosen still sends a part. Browsers write a quote in a name as %22.
      if (name)
        yield {
          name: name.replaceAll('%22', '"'),
          body: { chunks: chunksOf(stream), declaredBytes: undefined },
        };
      stream.resume();
    }
  }
  return { form, files: files() };
}

/** A form, a form with files, or from the upload script one bare file, with the fields in the query. */
export async function readPost(ctx: Context, takesFiles: boolean): Promise<Post> {
  if (takesFiles && ctx.is('multipart/form-data')) return readMultipart(ctx);
  if (takesFiles && ctx.get('content-type') === 'application/octet-stream') {
    const form = new URLSearchParams(ctx.querystring);
    return { form, files: filesOf({ name: form.get('name') ?? '', body: bodyOf(ctx) }) };
  }
  const text = (await wholeBody(bodyOf(ctx), MAX_FORM_BYTES)).toString();
  if (text.split('&', MAX_PLAIN_FIELDS + 1).length > MAX_PLAIN_FIELDS) {
    throw new Problem('too-large', `A form may carry ${MAX_PLAIN_FIELDS} fields.`);
  }
  return { form: new URLSearchParams(text), files: filesOf() };
}
