// A folder is `{ name, entries }`, and an entry `{ path, open }`. Paths leave out the folder's own
// name, which may be a year or a month.

const PATHS_A_REQUEST = 5_000;

export function chosenFolder(input) {
  const entries = [...input.files].map((file) => ({
    path: file.webkitRelativePath.replace(/^[^/]*\//, '') || file.name,
    open: () => file,
  }));
  return { name: input.files[0]?.webkitRelativePath.split('/')[0] ?? '', entries };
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
    const open = () => new Promise((resolve) => entry.file(resolve, () => resolve(null)));
    if (entry.isDirectory) yield* filesIn(childrenOf(entry), `${path}/`);
    else yield { path, open };
  }
}

/** One dropped folder is the folder. Several things are the contents of one. */
export function droppedFolder({ items }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const isOne = entries.length === 1 && entries[0].isDirectory;
  return {
    name: isOne ? entries[0].name : '',
    entries: filesIn(isOne ? childrenOf(entries[0]) : entries, ''),
  };
}

async function* inParts(entries) {
  let part = [];
  for await (const entry of entries) {
    if (part.push(entry) < PATHS_A_REQUEST) continue;
    yield part;
    part = [];
  }
  if (part.length > 0) yield part;
}

/**
 * Parts the files from the system's own, of which `findSystem` tells, and stops past `most` files.
 * They are sorted, so that the same folder makes the same plan.
 */
export async function listFiles({ entries }, findSystem, most) {
  const [files, systemPaths] = [[], []];
  for await (const part of inParts(entries)) {
    const isSystem = await findSystem(part.map(({ path }) => path));
    for (const [place, entry] of part.entries()) {
      if (isSystem[place]) systemPaths.push(entry.path);
      else files.push(entry);
    }
    if (files.length > most) break;
  }
  return { files: files.sort((a, b) => (a.path < b.path ? -1 : 1)), systemPaths };
}
