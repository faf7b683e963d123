import { MAX_CSV_BYTES } from '../../platform/tables/read-table.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { fileBody } from '../file-body.ts';

/** The bytes of a manifest or of a file of answers. */
export async function readWhole(path: string): Promise<Buffer> {
  await using body = await fileBody(path).catch(({ message }: Error) => {
    throw new CommandError('bad-file', `${path}: ${message}`);
  });
  if (body.sizeBytes > MAX_CSV_BYTES) {
    throw new CommandError('too-large', `${path} may have up to ${MAX_CSV_BYTES} bytes.`);
  }
  const copies: Buffer[] = [];
  await body.from(0).send((chunk) => Promise.resolve(void copies.push(Buffer.from(chunk))));
  return Buffer.concat(copies);
}
