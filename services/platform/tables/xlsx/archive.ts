import { Parser } from 'htmlparser2';
import { fromBufferPromise, type Entry } from 'yauzl';
import { CsvError, refuse } from '../faults.ts';

/** Enough for a sheet that is formatted down to its last, millionth row. It bounds the time. */
const MAX_UNPACKED_BYTES = 192 * 2 ** 20;
const MAX_ENTRIES = 5_000;
/** These two bound what the XML parser holds. A cell has up to 32,767 characters. */
const MAX_CHARACTERS_BETWEEN_TAGS = 256 * 1024;
const MAX_DEPTH = 64;

/** Names come without their namespace prefix, which each program chooses for itself. */
export interface XmlReader {
  open?: (name: string, attributes: Partial<Record<string, string>>) => void;
  /** `text` is what the element holds after its last child. */
  close?: (name: string, text: string) => void;
}

export interface Archive {
  has: (path: string) => boolean;
  /** Streams a part, so that memory holds only what the reader keeps. */
  readXml: (path: string, reader: XmlReader) => Promise<void>;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** A piece of a string keeps the whole string in memory. A copy does not. */
export const copyOf = (text: string): string => Buffer.from(text).toString();

async function parseXml(chunks: AsyncIterable<string>, { open, close }: XmlReader): Promise<void> {
  let [depth, sinceTag, text] = [0, 0, ''];
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > MAX_DEPTH) refuse({ kind: 'broken-workbook' });
        [sinceTag, text] = [0, ''];
        open?.(localName(name), attributes);
      },
      ontext: (piece) => void (text += piece),
      onclosetag(name) {
        depth -= 1;
        close?.(localName(name), text);
        text = '';
      },
    },
    { xmlMode: true },
  );
  for await (const chunk of chunks) {
    if ((sinceTag += chunk.length) > MAX_CHARACTERS_BETWEEN_TAGS)
      refuse({ kind: 'large-workbook' });
    parser.write(chunk);
  }
  if (depth !== 0) refuse({ kind: 'broken-workbook' });
}

/** It is all in memory, so whatever fails is the fault of the file. */
function refuseBroken(error: unknown): never {
  if (error instanceof CsvError) throw error;
  refuse({ kind: 'broken-workbook' });
}

/** The ZIP file of a workbook. yauzl stops a part that unpacks to more than it declares. */
export async function openArchive(bytes: Buffer): Promise<Archive> {
  const zip = await fromBufferPromise(bytes).catch(refuseBroken);
  if (zip.entryCount > MAX_ENTRIES) refuse({ kind: 'large-workbook' });
  const listed = await Array.fromAsync(zip.eachEntry()).catch(refuseBroken);
  // 1C writes `SharedStrings.xml`, and refers to it as `sharedStrings.xml`.
  const entries = new Map(listed.map((entry) => [entry.fileName.toLowerCase(), entry]));
  let unpackedBytes = 0;

  async function read(entry: Entry, reader: XmlReader): Promise<void> {
    unpackedBytes += entry.uncompressedSize;
    if (unpackedBytes > MAX_UNPACKED_BYTES) refuse({ kind: 'large-workbook' });
    if (entry.isEncrypted()) refuse({ kind: 'password' });
    const stream = await zip.openReadStreamPromise(entry);
    await parseXml(stream.setEncoding('utf8'), reader);
  }

  return {
    has: (path) => entries.has(path.toLowerCase()),
    async readXml(path, reader) {
      const entry = entries.get(path.toLowerCase()) ?? refuse({ kind: 'broken-workbook' });
      await read(entry, reader).catch(refuseBroken);
    },
  };
}

/** Refuses the workbook once more than `most` has been spent. */
export function budgetOf(most: number): (amount: number) => void {
  return (amount) => {
    if ((most -= amount) < 0) refuse({ kind: 'large-workbook' });
  };
}
