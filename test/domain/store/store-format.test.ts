import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import t from 'tap';
import { createFileBlobs } from '../../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../../services/domain/store/encryption/encrypted-store.ts';
import { createKeyWrapper } from '../../../services/domain/store/encryption/key-wrapper.ts';
import { readRange } from './bytes.ts';
// The fixture stands for the files that offices already hold. Never write it again.
import row from './format-1/row.json' with { type: 'json' };

const dir = join(import.meta.dirname, 'format-1');
const blobs = createFileBlobs(dir);
const documentKey = Buffer.from(row.documentKey, 'hex');
const document = { ...row, wrappedKey: Buffer.from(row.wrappedKey, 'hex') };

t.test('a file in format 1 still opens', async (t) => {
  const store = createDocumentStore({ blobs, documentKey });
  t.equal(hash('sha256', await readRange(store, document)), row.sha256);
});

t.test('a new appliance key needs new rows and no new files', async (t) => {
  const newKey = Buffer.alloc(32, 9);
  const key = createKeyWrapper(documentKey).unwrap(document);
  const wrappedKey = createKeyWrapper(newKey).wrap(key, document);
  const store = createDocumentStore({ blobs, documentKey: newKey });
  t.equal(hash('sha256', await readRange(store, { ...document, wrappedKey })), row.sha256);
});

t.test('a file cut at a chunk edge fails even with a row that agrees', async (t) => {
  const keys = createKeyWrapper(documentKey);
  const cut = { id: row.id, sizeBytes: 65_536 };
  const wrappedKey = keys.wrap(keys.unwrap(document), cut);
  const store = createDocumentStore({ blobs, documentKey });
  await t.rejects(readRange(store, { ...cut, wrappedKey }), /is not what was written/);
});

t.test('the script in the manual decrypts a file without Talon', async (t) => {
  const page = await readFile(join(import.meta.dirname, '../../../docs/document-store.md'), 'utf8');
  const [, script] = /```js\n(.*?)```/s.exec(page)!;
  const { stdout } = await execa(
    process.execPath,
    [
      '--input-type=module',
      '-',
      join(dir, 'f1', row.id),
      row.id,
      `${row.sizeBytes}`,
      row.wrappedKey,
    ],
    {
      input: script,
      env: { DOCUMENT_KEY: row.documentKey },
      encoding: 'buffer',
      stripFinalNewline: false,
    },
  );
  t.equal(hash('sha256', stdout), row.sha256);
});
