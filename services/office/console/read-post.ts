import { on } from 'node:events';
import { finished, type Readable } from 'node:stream';
import { Busboy } from '@fastify/busboy';
import type { Context } from 'koa';
import { Problem } from '../problems.ts';
import { chunksOf, readBody } from '../read-call.ts';
import type { PostedFile, Visit } from './page.ts';

const MAX_FORM_BYTES = 1024 * 1024;
const MAX_FILES = 5_000;

export type Post = Pick<Visit, 'form' | 'files'>;

async function* filesOf(...files: PostedFile[]): AsyncGenerator<PostedFile> {
  yield* await Promise.resolve(files);
}

export const noPost = (): Post => ({ form: new URLSearchParams(), files: filesOf() });

/** Returns at the first file, so that the form's token is checked before any file is read. */
async function readMultipart({ req }: Context): Promise<Post> {
  const malformed = new Problem('cut-short', 'The form did not arrive whole.');
  const form = new URLSearchParams();
  let parser: InstanceType<typeof Busboy>;
  try {
    parser = new Busboy({
      headers: { 'content-type': req.headers['content-type']! },
      preservePath: true,
      limits: { fields: 50, fieldSize: MAX_FORM_BYTES / 50, files: MAX_FILES },
    });
  } catch {
    throw malformed;
  }
  const arrivals = on(parser, 'file', { close: ['finish'] });
  let latest: Readable | undefined;
  const fail = (error: Error): void => {
    latest?.destroy(error);
    parser.emit('error', error);
  };
  parser.on('field', (name, value) => form.append(name, value));
  parser.on('file', (_field, stream) => (latest = stream.on('error', () => {})));
  parser.on('filesLimit', () =>
    parser.emit('error', new Problem('too-large', `A form may carry up to ${MAX_FILES} files.`)),
  );
  // Whoever reads a file or waits for the next is told; after them, nobody is left to tell.
  parser.on('error', () => {});
  finished(req, (error) => error && fail(malformed));
  req.pipe(parser);

  const nextFile = (): Promise<IteratorResult<unknown[]>> =>
    arrivals.next().catch((error: unknown) => {
      throw error instanceof Problem ? error : malformed;
    });
  const first = await nextFile();
  async function* files(): AsyncGenerator<PostedFile> {
    for (let arrival = first; !arrival.done; arrival = await nextFile()) {
      const [, stream, name] = arrival.value as [string, Readable, string | undefined];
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
    const body = { chunks: chunksOf(ctx.req), declaredBytes: ctx.request.length };
    return { form, files: filesOf({ name: form.get('name') ?? '', body }) };
  }
  const bytes = await readBody(ctx.req, MAX_FORM_BYTES);
  return { form: new URLSearchParams(bytes.toString()), files: filesOf() };
}
