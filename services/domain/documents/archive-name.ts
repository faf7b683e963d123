// Names for the files of an archive, which must unpack on Windows, macOS, Android and Linux.
import { extname } from 'node:path';

const MAX_NAME_BYTES = 200;
const MAX_EXTENSION_LENGTH = 12;
/** Windows takes these for devices, whatever extension follows. */
const DEVICE = /^(?=(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$))/i;

/** The name with nothing that a system forbids or hides. `mark` goes before its extension. */
export function portableName(name: string, mark = ''): string {
  const plain = name
    .normalize('NFC')
    .replace(/[\p{Cc}<>:"/\\|?*]|^[. ]|[. ]$/gu, '_')
    .replace(DEVICE, '_');
  const extension = extname(plain).length <= MAX_EXTENSION_LENGTH ? extname(plain) : '';
  const stem = plain.slice(0, -extension.length || undefined);
  const room = Buffer.allocUnsafe(MAX_NAME_BYTES - Buffer.byteLength(mark + extension));
  // It takes as many whole characters as fit.
  const { read } = new TextEncoder().encodeInto(stem, room);
  return (stem.slice(0, read) + mark + extension).replace(/[. ]$/, '_');
}

/** For a listing that is read as it comes: the number keeps namesakes apart. */
export const archiveName = (number: number, name: string): string =>
  portableName(`${String(number).padStart(4, '0')} ${name}`);

/** Equal for two names that a file system may take for one: by case, Unicode form or a joiner. */
const folded = (name: string): string =>
  name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .toLowerCase()
    .toUpperCase()
    .normalize('NFD');

/**
 * Portable names, no two of which clash. The first of namesakes keeps its name, and the others get
 * a number that no other file has: `Act.pdf`, `act (2).pdf`.
 */
export function distinctNames(names: readonly string[]): string[] {
  const portable = names.map((name) => portableName(name));
  const taken = new Set(portable.map(folded));
  const lastNumbers = new Map<string, number>();
  return portable.map((name) => {
    let number = lastNumbers.get(folded(name));
    let distinct = name;
    while (number !== undefined && taken.has(folded(distinct))) {
      distinct = portableName(name, ` (${++number})`);
    }
    lastNumbers.set(folded(name), number ?? 1);
    taken.add(folded(distinct));
    return distinct;
  });
}
