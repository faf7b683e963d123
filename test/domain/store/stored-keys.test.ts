import { randomBytes, randomUUID } from 'node:crypto';
import { sql } from 'slonik';
import t from 'tap';
import { createKeyWrapper } from '../../../services/domain/store/encryption/key-wrapper.ts';
import {
  requireDocumentKeys,
  rewrapDocuments,
} from '../../../services/domain/store/upkeep/stored-keys.ts';
import { startDatabase } from '../../support/postgres.ts';

const { owner, connectAs } = await startDatabase(t);
const office = await connectAs('talon_office');
const [oldest, older, current] = [randomBytes(32), randomBytes(32), randomBytes(32)];
const rotated = createKeyWrapper(current, [older, oldest]);
const ownKey = randomBytes(32);
const going = new AbortController().signal;

async function store(documentKey: Buffer, count: number, recordedSize = 1) {
  const keys = createKeyWrapper(documentKey);
  const rows = Array.from({ length: count }, () => randomUUID()).map((id) => [
    id,
    keys.wrap(ownKey, { id, sizeBytes: 1 }).toString('hex'),
  ]);
  await owner.query(sql.unsafe`
    insert into documents (id, kind, account_id, name, search_name, media_type, size_bytes, sha256, wrapped_key)
    select id, 'media', 1, 'a', 'a', 'text/plain', ${recordedSize}, '', decode(hex, 'hex')
    from ${sql.unnest(rows, ['uuid', 'text'])} as made (id, hex)
  `);
}

t.test(
  'any key will do until there are documents, and then each of theirs is needed',
  async (t) => {
    await requireDocumentKeys(office, createKeyWrapper(current).fingerprints);
    await owner.query(sql.unsafe`insert into accounts default values`);
    await store(oldest, 1);
    await store(older, 450);
    await requireDocumentKeys(office, rotated.fingerprints);
    for (const [kept, lost] of [
      [older, oldest],
      [oldest, older],
    ]) {
      await t.rejects(
        requireDocumentKeys(office, createKeyWrapper(current, [kept]).fingerprints),
        new RegExp(`fingerprint ${createKeyWrapper(lost).fingerprints[0]},`),
      );
    }
  },
);

t.test('rewrapping moves every sound row, and passes a damaged one by', async (t) => {
  await store(older, 1, 2);
  t.same(await rewrapDocuments(office, rotated, going), { rewrapped: 451, damaged: 1 });
  t.same(await rewrapDocuments(office, rotated, going), { rewrapped: 0, damaged: 1 });
  const rows = await owner.any(sql.unsafe`select * from documents where size_bytes = 1`);
  const alone = createKeyWrapper(current);
  t.equal(rows.filter((row) => alone.unwrap(row).equals(ownKey)).length, 451);
});
