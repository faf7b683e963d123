import { on } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { finished, type Readable } from 'node:stream';
import busboy, { type Busboy, type FileInfo } from 'busboy';

export interface MultipartTerms {
  maxFields: number;
  maxFieldBytes: number;
  maxFiles: number;
  /** Make the errors that are thrown. */
  malformed: () => Error;
  overLimit: (limit: string) => Error;
}

export interface Multipart {
  /** The fields that stand before the first file. */
  form: URLSearchParams;
  /** Each is streamed, so read it before asking for the next. */
  files: AsyncIterable<{ name: string; stream: Readable }>;
}

function createParser({ headers }: IncomingMessage, terms: MultipartTerms): Busboy {
  try {
    return busboy({
      headers,
      preservePath: true,
      defParamCharset: 'utf8',
      limits: { fields: terms.maxFields, fieldSize: terms.maxFieldBytes, files: terms.maxFiles },
    });
  } catch {
    throw terms.malformed();
  }
}

/** Returns at the first file, so that the form's token is checked before any file is read. */
export async function readMultipart(
  request: IncomingMessage,
  terms: MultipartTerms,
): Promise<Multipart> {
  const form = new URLSearchParams();
  const parser = createParser(request, terms);
  const arrivals = on(parser, 'file', { close: ['finish'] });
  let excess: Error | undefined;
  // Later, because the parser goes on with its present chunk after it has told of a limit.
  const overLimit = (limit: string) => () =>
    process.nextTick(() => parser.destroy((excess ??= terms.overLimit(limit))));
  const tooManyFields = overLimit(`${terms.maxFields} fields of ${terms.maxFieldBytes} bytes`);
  parser.on('field', (name, value, { valueTruncated }) =>
    valueTruncated ? tooManyFields() : form.append(name, value),
  );
  parser.on('fieldsLimit', tooManyFields);
  parser.on('filesLimit', overLimit(`${terms.maxFiles} files`));
  // Whoever reads a file or waits for the next is told of an error. Nobody may be doing either.
  parser.on('file', (_field, stream) => stream.on('error', () => {}));
  parser.on('error', () => {});
  // The parser waits only for a file that overflows its buffer. Small ones would pile up unread.
  let filesWaiting = 0;
  parser.on('file', () => filesWaiting++ === 0 && parser.cork());
  finished(request, (error) => error && parser.destroy(error));
  request.pipe(parser);

  const nextFile = (): Promise<IteratorResult<unknown[]>> =>
    arrivals.next().catch(() => {
      throw excess ?? terms.malformed();
    });
  const first = await nextFile();

  async function* files(): AsyncGenerator<{ name: string; stream: Readable }> {
    for (let arrival = first; !arrival.done; arrival = await nextFile()) {
      if (--filesWaiting === 0) parser.uncork();
      const [, stream, { filename: name }] = arrival.value as [string, Readable, FileInfo];
      // An input with nothing chosen still sends a part. Browsers write a quote in a name as %22.
      if (name) yield { name: name.replaceAll('%22', '"'), stream };
      stream.resume();
    }
  }
  return { form, files: files() };
}

/**
 * Hanging up on an unread body would break nginx's write, and it would answer 502 in the service's
 * place. So the rest is read and dropped, until nginx has the answer and hangs up itself.
 */
export function dropUnreadBody({ req, res }: { req: IncomingMessage; res: ServerResponse }): void {
  if (req.complete) return;
  // A form's parser that nobody reads any more would hold the rest back.
  req.unpipe();
  res.setHeader('Connection', 'keep-alive');
  req.resume();
}
