// Names for the files of an archive, which must unpack on Windows, macOS, Android and Linux.
import { hash } from 'node:crypto';
import { extname } from 'node:path';

const MAX_NAME_BYTES = 200;
const MAX_EXTENSION_LENGTH = 12;
/** Windows takes these for devices, whatever extension follows. */
const DEVICE = /^(?=(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$))/i;

/** Cuts the stem of a long name. `mark` goes before its extension. */
export function shortenName(name: string, mark = ''): string {
  const extension = extname(name).length <= MAX_EXTENSION_LENGTH ? extname(name) : '';
  const stem = name.slice(0, -extension.length || undefined);
  const room = Buffer.allocUnsafe(MAX_NAME_BYTES - Buffer.byteLength(mark + extension));
  // It takes as many whole characters as fit.
  const { read } = new TextEncoder().encodeInto(stem, room);
  return stem.slice(0, read) + mark + extension;
}

/** The name with nothing that a system forbids or hides. */
export function portableName(name: string, mark = ''): string {
  const plain = name
    .normalize('NFC')
    .replace(/[\p{Cc}<>:"/\\|?*]|^[. ]|[. ]$/gu, '_')
    .replace(DEVICE, '_');
  return shortenName(plain, mark).replace(/[. ]$/, '_');
}

/** A folder of its own for each client, though a code such as `CON` cannot be one as it is. */
export function clientFolder(code: string): string {
  return portableName(code) === code
    ? code
    : portableName(code, `~${hash('sha256', code).slice(0, 6)}`);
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

/** Gives a portable name that clashes with no earlier one: `Act.pdf`, and then `act (2).pdf`. */
export type ClaimName = (name: string) => string;

export function createNameClaims(existing: readonly string[] = []): ClaimName {
  const taken = new Set(existing.map(folded));
  const lastNumbers = new Map<string, number>();
  return (wanted) => {
    const name = portableName(wanted);
    let [distinct, number] = [name, lastNumbers.get(folded(name)) ?? 1];
    while (taken.has(folded(distinct))) distinct = portableName(name, ` (${++number})`);
    lastNumbers.set(folded(name), number);
    taken.add(folded(distinct));
    return distinct;
  };
}

/** The first of namesakes keeps its name, and the others get a number that no other file has. */
export function distinctNames(names: readonly string[]): string[] {
  const portable = names.map((name) => portableName(name));
  const claim = createNameClaims(portable);
  const seen = new Set<string>();
  return portable.map((name) => {
    const isFirst = seen.size < seen.add(folded(name)).size;
    return isFirst ? name : claim(name);
  });
}
