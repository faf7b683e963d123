// A folder is `{ name, files: [{ path, file }] }`. Paths leave out the folder's own name, which may
// be a year or a month, and are sorted, so that the same folder makes the same plan.

const AT_ONCE = 6;
/** Larger files are read one at a time: a browser hashes only what is whole in memory. */
const SMALL_BYTES = 16_000_000;

const sorted = (files) => files.sort((a, b) => (a.path < b.path ? -1 : 1));

export function chosenFolder(input) {
  const files = [...input.files].map((file) => ({
    path: file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name,
    file,
  }));
  return { name: input.files[0]?.webkitRelativePath.split('/')[0] ?? '', files: sorted(files) };
}

async function* childrenOf(folder) {
  const reader = folder.createReader();
  for (;;) {
    // A hundred at a time, until an empty answer.
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    yield* entries;
  }
}

async function* filesIn(entries, below) {
  for await (const entry of entries) {
    const path = below + entry.name;
    if (entry.isDirectory) yield* filesIn(childrenOf(entry), `${path}/`);
    else
      yield {
        path,
        file: await new Promise((resolve) => entry.file(resolve, () => resolve(null))),
      };
  }
}

/** One dropped folder is the folder. Several things are the contents of one. Stops past `most`. */
export async function droppedFolder({ items }, most) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const isOne = entries.length === 1 && entries[0].isDirectory;
  const files = [];
  for await (const file of filesIn(isOne ? childrenOf(entries[0]) : entries, '')) {
    if (files.push(file) > most) break;
  }
  return { name: isOne ? entries[0].name : '', files: sorted(files) };
}

export async function inParallel(items, work, atOnce = AT_ONCE) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await work(item);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

async function hashOf(file) {
  try {
    const digest = await crypto.subtle.digest('SHA-256', await file.arrayBuffer());
    return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join(
      '',
    );
  } catch {
    return null;
  }
}

/** Gives each file its `sha256`, or null if it cannot be read. */
export async function hashFiles(files, onProgress) {
  let done = 0;
  const hash = async (entry) => {
    entry.sha256 = await hashOf(entry.file);
    onProgress(++done);
  };
  const isLarge = ({ file }) => file?.size > SMALL_BYTES;
  await inParallel(
    files.filter((entry) => !isLarge(entry)),
    hash,
  );
  await inParallel(files.filter(isLarge), hash, 1);
}
