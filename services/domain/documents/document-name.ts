import { plainName } from '../plain-name.ts';

/** The most that common file systems take, and the client saves the file under this name. */
const MAX_NAME_BYTES = 255;

export const documentName = plainName
  .refine((name) => !/[/\\]/.test(name), "holds / or \\; give the file's own name, with no folder")
  .refine((name) => name !== '.' && name !== '..', 'names a folder, not a file')
  .refine(
    (name) => Buffer.byteLength(name) <= MAX_NAME_BYTES,
    `is longer than ${MAX_NAME_BYTES} bytes (a Cyrillic letter takes two); shorten it`,
  )
  .describe(
    `The file's own name: no folder, no control characters, up to ${MAX_NAME_BYTES} bytes.`,
  );
