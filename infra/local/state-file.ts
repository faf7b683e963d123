import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { z } from 'zod';
import { OperatorError } from '../../services/platform/operator-error.ts';

/** Readable by its owner alone, and never seen half written. */
export function writePrivateFile(file: string, text: string): void {
  writeFileSync(`${file}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}

export function writeStateFile(file: string, content: unknown): void {
  writePrivateFile(file, `${JSON.stringify(content, null, 2)}\n`);
}

/** What an earlier run kept in this file. The first run makes it. */
export async function remember<T>(
  file: string,
  schema: z.ZodType<T>,
  make: () => T | Promise<T>,
): Promise<T> {
  if (!existsSync(file)) writeStateFile(file, await make());
  try {
    return schema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new OperatorError(
      `${file} is damaged. Put a copy of it back, or start afresh with another --dir.`,
      { cause },
    );
  }
}
