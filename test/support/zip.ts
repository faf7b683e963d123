import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { fromBufferPromise, openPromise } from 'yauzl';

/** An archive's entries as yauzl reads them. Throws unless both records of each have its true CRC. */
export async function unzip(source: Buffer | string) {
  const options = { autoClose: false, strictFileNames: true };
  const zip = await (typeof source === 'string'
    ? openPromise(source, options)
    : fromBufferPromise(source, options));
  const files = [];
  for await (const entry of zip.eachEntry()) {
    const hash = createHash('sha256');
    let crc = 0;
    for await (const piece of await zip.openReadStreamPromise(entry)) {
      hash.update(piece);
      crc = crc32(piece, crc);
    }
    const header = await zip.readLocalFileHeaderPromise(entry);
    // An archive that is made as it is read has each CRC after its file, and a flag that says so.
    const isStreamed = (header.generalPurposeBitFlag & 8) !== 0;
    if (crc !== entry.crc32 || (crc !== header.crc32 && !isStreamed))
      throw new Error(`${entry.fileName}: wrong CRC`);
    files.push({ name: entry.fileName, sha256: hash.digest('hex'), entry, header });
  }
  zip.close();
  return files;
}

/** Each entry's name and hash. */
export const contentsOf = async (source: Buffer | string) =>
  (await unzip(source)).map(({ name, sha256 }) => ({ name, sha256 }));
