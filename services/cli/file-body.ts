import { createHash } from 'node:crypto';
import { constants, open, type FileHandle } from 'node:fs/promises';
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

/** Writes the file through one buffer, and returns the SHA-256 of what was written. */
async function writeFile(
  file: FileHandle,
  { size, mtimeMs }: { size: number; mtimeMs: number },
  write: WriteChunk,
  progress: Progress | undefined,
): Promise<string> {
  const hash = createHash('sha256');
  const buffer = Buffer.allocUnsafe(Math.min(size, READ_BYTES));
  for (let sent = 0; sent < size;) {
    const wanted = Math.min(buffer.length, size - sent);
    const { bytesRead } = await file.read(buffer, 0, wanted, sent).catch(unreadable);
    sent += bytesRead;
    // Checked before the last bytes leave: without them the office stores nothing.
    const now = sent === size ? await file.stat() : { size, mtimeMs };
    if (bytesRead === 0 || now.size !== size || now.mtimeMs !== mtimeMs) {
      const advice = 'Send it again once it is saved.';
      throw new CommandError('bad-file', 'The file changed while it was being sent.', advice);
    }
    const chunk = buffer.subarray(0, bytesRead);
    hash.update(chunk);
    await write(chunk);
    progress?.show(sent, size);
  }
  return hash.digest('hex');
}

export interface FileBody extends Body, AsyncDisposable {
  /** Of what `send` last wrote. */
  sha256(): Promise<string> | undefined;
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
  let sha256: Promise<string> | undefined;
  return {
    type: 'application/octet-stream',
    sizeBytes: stats.size,
    send: async (write) => void (await (sha256 = writeFile(file, stats, write, progress))),
    sha256: () => sha256,
    [Symbol.asyncDispose]: () => file.close(),
  };
}
