import { existsSync } from 'node:fs';
import { utimes, writeFile } from 'node:fs/promises';
import { sql } from 'slonik';
import type { Test } from 'tap';
import { BACKED_UP } from '../../../services/domain/backups/backed-up.ts';
import { documentsPolicy } from '../../../services/domain/documents/policy.ts';
import { createFileBlobs } from '../../../services/domain/store/disk/file-blobs.ts';
import { createKeyWrapper } from '../../../services/domain/store/encryption/key-wrapper.ts';
import { DELETION_LOCK } from '../../../services/domain/store/upkeep/deletion-lock.ts';
import { requireDocumentKeys } from '../../../services/domain/store/upkeep/stored-keys.ts';
import { sweepStore } from '../../../services/domain/store/upkeep/sweep-store.ts';
import { loadPolicies } from '../../../services/platform/config/policy.ts';
import { call } from '../../support/api.ts';
import { addDocument, buttonsOf, tapForLink } from '../../support/deliveries.ts';
import type { Stack } from '../../support/stack.ts';
import { waitFor } from '../../support/wait.ts';

export async function retention(t: Test, stack: Stack) {
  const { api, database } = stack;

  await t.test(
    'files are kept for ever by default, and "6m" is not taken for months',
    async (t) => {
      const { documents } = loadPolicies({ documents: documentsPolicy });
      t.equal(documents.keepFor, 'forever');
      t.match(documentsPolicy.safeParse({ ...documents, keepFor: '6m' }).error?.message, /from 1d/);
    },
  );

  await t.test(
    'retention deletes an old file after the backup, and keeps its record',
    async (t) => {
      const { code, chat } = await stack.boundClient();
      const [old, young] = [await addDocument(stack, code), await addDocument(stack, code)];
      const { url } = await tapForLink(chat, `doc:${old.id}`);
      const path = await old.path();
      const age = (id: string, days: number) =>
        database.query(sql.unsafe`
        update documents set created_at = now() - ${sql.interval({ days })} where id = ${id}
      `);

      await database.connect(async (backup) => {
        await backup.query(sql.unsafe`select pg_advisory_lock(hashtext(${DELETION_LOCK}))`);
        await age(young.id, 364);
        await age(old.id, 366);
        await old.journalled('file-deleted');
        t.match(await call(url), { status: 410, body: /no longer kept/ });
        t.ok(existsSync(path), 'the backup may still want the file');
        await backup.query(sql.unsafe`select pg_advisory_unlock_all()`);
      });
      await waitFor(async () => !existsSync(path), 'the file to go');

      const record = { name: old.name, recalledAt: null, deletedAt: String, sha256: String };
      t.match((await api.get(`/documents/${old.id}`)).body, record);
      const inbox = (await chat.send('/documents')).messages.flatMap(buttonsOf);
      t.notMatch(JSON.stringify(inbox), old.id);
      await t.rejects(tapForLink(chat, `new:${old.id}`), /No link/);
      await t.resolves(tapForLink(chat, `doc:${young.id}`));
      await waitFor(
        async () => (await chat.messages()).some(({ text }) => /was deleted/.test(text)),
        "the link's message to say why",
      );

      const wanted = await database.anyFirst(
        sql.unsafe`select id from documents where ${BACKED_UP}`,
      );
      t.same([wanted.includes(old.id), wanted.includes(young.id)], [false, true]);
      const { fingerprints } = createKeyWrapper(Buffer.from(stack.secrets.documentKey, 'hex'), []);
      await t.resolves(requireDocumentKeys(database, fingerprints));

      await writeFile(path, 'brought back by a restore');
      await utimes(path, 1, 1);
      await sweepStore(database, createFileBlobs(stack.documentsDir));
      await waitFor(async () => !existsSync(path), 'the file to go again');
    },
  );
}
