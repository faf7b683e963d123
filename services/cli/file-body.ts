import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { constants, open, type FileHandle } from 'node:fs/promises';
import { resolve } from 'node:path';
import { CommandError } from '../platform/terminal/command-error.ts';
import type { Body, WriteChunk } from './exchange.ts';
import type { Progress } from './progress.ts';

const READ_BYTES = 256 * 1024;

const FILE_FAULTS: Record<string, string | undefined> = {
  ENOENT: 'There is no such file.',
  EACCES: 'You may not read this file.',
};

function unreadable({ code = 'unknown cause' }: NodeJS.ErrnoException): never {
  throw new CommandError('bad-file', FILE_FAULTS[code] ?? `The file cannot be read (${code}).`);
}

/** A file that is sent whole, or from where an upload stopped. */
export interface FileBody extends AsyncDisposable {
  sizeBytes: number;
  /** Changes whenever the file does. */
  identity: string;
  from(start: number): Body;
  /** Of what was sent, and of what an earlier run must have sent. Throws if the file has changed. */
  sha256(): Promise<string>;
}

function openedBody(
  path: string,
  file: FileHandle,
  { size, mtimeMs }: Stats,
  progress?: Progress,
): FileBody {
  const hash = createHash('sha256');
  let hashedBytes = 0;

  /** Lends `use` each piece from `start` to `end`, through one buffer. */
  async function read(start: number, end: number, use?: WriteChunk): Promise<void> {
    const buffer = Buffer.allocUnsafe(Math.min(size, READ_BYTES));
    for (let at = start; at < end;) {
      const { bytesRead } = await file
        .read(buffer, 0, Math.min(buffer.length, end - at), at)
        .catch(unreadable);
      // Checked before the last bytes leave: without them the office stores nothing.
      const now = at + bytesRead === size ? await file.stat() : { size, mtimeMs };
      if (bytesRead === 0 || now.size !== size || now.mtimeMs !== mtimeMs) {
        const advice = 'Send it again once it is saved.';
        throw new CommandError('bad-file', 'The file changed while it was being sent.', advice);
      }
      const chunk = buffer.subarray(0, bytesRead);
      // A retry reads again what is hashed already.
      hash.update(chunk.subarray(hashedBytes - at));
      at += bytesRead;
      hashedBytes = Math.max(hashedBytes, at);
      await use?.(chunk);
      if (use) progress?.show(at, size);
    }
  }

  return {
    sizeBytes: size,
    identity: JSON.stringify([resolve(path), size, mtimeMs]),
    from: (start) => ({
      type: 'application/octet-stream',
      sizeBytes: size - start,
      send: (write) => read(hashedBytes, start).then(() => read(start, size, write)),
    }),
    sha256: () => read(hashedBytes, size).then(() => hash.copy().digest('hex')),
    [Symbol.asyncDispose]: () => file.close(),
  };
}

/** Opens a file as a request's body. */
export async function fileBody(path: string, progress?: Progress): Promise<FileBody> {
  // Without O_NONBLOCK, opening a named pipe would wait for ever.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(unreadable);
  const stats = await file.stat();
  if (!stats.isFile()) {
    await file.close();
    throw stats.isDirectory()
      ? new CommandError('bad-file', 'This is a folder.', 'Name the files in it: <folder>/*')
      : new CommandError('bad-file', 'This is not a regular file.', 'Save it as one first.');
  }
  return openedBody(path, file, stats, progress);
}
