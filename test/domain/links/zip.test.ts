import { randomBytes } from 'node:crypto';
import * as fc from 'fast-check';
import t from 'tap';
import { fromRandomAccessReaderPromise, RandomAccessReader } from 'yauzl';
import { Readable } from 'node:stream';
import { distinctNames } from '../../../services/domain/documents/archive-name.ts';
import { sha256 } from '../../support/visitor.ts';
import { bundleOf } from '../../support/bundle-in-memory.ts';
import { unzip } from '../../support/zip.ts';

t.test('an archive opens in another reader, and every range is a slice of it', async (t) => {
  const files = [1, 70_000, 300].map((size, index) => ({
    name: `Счёт ${index}.pdf`,
    bytes: randomBytes(size),
  }));
  const { read, sizeBytes } = bundleOf(files);
  const whole = await read(0, sizeBytes);
  t.equal(whole.length, sizeBytes);
  for (const [index, { name, sha256: hash, header }] of (await unzip(whole)).entries()) {
    const { length } = files[index].bytes;
    t.same([name, hash], [files[index].name, sha256(files[index].bytes)]);
    t.has(
      header,
      {
        generalPurposeBitFlag: 0x800,
        compressionMethod: 0,
        compressedSize: length,
        uncompressedSize: length,
      },
      'the header has the UTF-8 flag and the sizes, and promises no descriptor',
    );
  }
  const offset = fc.oneof(fc.nat(200), fc.integer({ min: 70_000, max: sizeBytes }));
  await fc.assert(
    fc.asyncProperty(offset, offset, async (one, other) => {
      const [start, end] = [Math.min(one, other), Math.max(one, other)];
      return (await read(start, end)).equals(whole.subarray(start, end));
    }),
    { numRuns: 2_000 },
  );
});

for (const [what, sizes] of Object.entries({
  'a file of 4 GiB less a byte': [2 ** 32 - 1, 10],
  'a file past 4 GiB': [10, 2 ** 32 + 5, 10],
  'only offsets past 4 GiB': [3e9, 3e9, 10],
  'a directory that crosses 4 GiB': [2 ** 32 - 60],
  '65,535 files': Array(65_535).fill(1),
})) {
  t.test(`ZIP64 describes ${what}`, async (t) => {
    const bundle = bundleOf(sizes.map((sizeBytes, index) => ({ name: `${index}`, sizeBytes })));
    const directoryAt = bundle.entries.at(-1).start + sizes.at(-1);
    const directory = await bundle.read(directoryAt, bundle.sizeBytes);
    class Source extends RandomAccessReader {
      read(into: Buffer, at: number, length: number, start: number, done: (error: null) => void) {
        if (start < directoryAt) return super.read(into, at, length, start, done);
        directory.copy(into, at, start - directoryAt, start - directoryAt + length);
        queueMicrotask(() => done(null));
      }
      _readStreamForRange(start: number, end: number) {
        return Readable.from([bundle.read(start, end)], { objectMode: false });
      }
    }
    const zip = await fromRandomAccessReaderPromise(new Source(), bundle.sizeBytes, {
      autoClose: false,
    });
    const entries = await Array.fromAsync(zip.eachEntry());
    t.equal(String(entries.map(({ uncompressedSize }) => uncompressedSize)), String(sizes));
    for (const [index, entry] of entries.slice(0, 3).entries()) {
      const { fileDataStart, uncompressedSize, extraField } =
        await zip.readLocalFileHeaderPromise(entry);
      t.equal(fileDataStart, bundle.entries[index].start);
      t.equal(
        uncompressedSize === 0xffffffff ? Number(extraField.readBigUInt64LE(4)) : uncompressedSize,
        sizes[index],
      );
    }
  });
}

t.test('names that clash, or that a system forbids or hides, are made distinct', async (t) => {
  const cases = {
    'Act.pdf': 'Act.pdf',
    'act.PDF': 'act (3).PDF',
    'act (2).pdf': 'act (2).pdf',
    'й.txt': 'й.txt',
    'и\u0306.txt': 'й (2).txt',
    'й\u200d.txt': 'й\u200d (3).txt',
    straße: 'straße',
    STRASSE: 'STRASSE (2)',
    'a:b.txt': 'a_b.txt',
    'a*b.txt': 'a_b (2).txt',
    CON: '_CON',
    'com1 .tar.gz': '_com1 .tar.gz',
    'console.log': 'console.log',
    'dot.': 'dot_',
    '._fork': '__fork',
    [`${'я'.repeat(120)}1.pdf`]: `${'я'.repeat(98)}.pdf`,
    [`${'я'.repeat(120)}2.pdf`]: `${'я'.repeat(96)} (2).pdf`,
  };
  t.same(distinctNames(Object.keys(cases)), Object.values(cases));
  const name = fc.string({
    unit: fc.constantFrom('a', 'A', '.', ' ', '?', '_', ' (2)'),
    minLength: 1,
    maxLength: 4,
  });
  fc.assert(
    fc.property(fc.array(name, { size: 'large' }), (names) => {
      const distinct = distinctNames(names);
      const folded = new Set(distinct.map((each) => each.toLowerCase()));
      return folded.size === names.length && !distinct.some((each) => /\?|^[. ]|[. ]$/.test(each));
    }),
  );
});
