import { readdirSync } from 'node:fs';

/** The names of all files in the store's folder, unfinished ones too. */
export async function storedFiles(dir: string): Promise<string[]> {
  // The asynchronous call takes a trip to the thread pool for each of the 256 folders.
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .sort();
}
