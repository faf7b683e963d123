import { readdir, readFile } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { sql } from 'slonik';
import { createFileBlobs } from '../../../services/domain/store/disk/file-blobs.ts';
import { createDocumentStore } from '../../../services/domain/store/encryption/encrypted-store.ts';
import { readRange } from '../../domain/store/bytes.ts';
import type { Stack } from '../../support/stack.ts';
import { sha256 } from '../../support/visitor.ts';
import type { Recorded } from './evidence.ts';

const STORED = /^documents\/[0-9a-f]{2}\/[0-9a-f-]{36}$/;

async function filesIn({ dir }: Stack, volumes: string[]) {
  const state = join(dir, 'state');
  const listings = volumes.map((volume) =>
    readdir(join(state, volume), { recursive: true, withFileTypes: true }),
  );
  return (await Promise.all(listings))
    .flat()
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(state, join(parentPath, name)));
}

/** Whatever lies in the store, a spool or nginx's folder, and is not meant to stay. */
async function temporaryFiles(stack: Stack) {
  const spools = (await readdir(join(stack.dir, 'state'))).filter((name) =>
    name.startsWith('spool'),
  );
  const files = await filesIn(stack, ['documents', ...spools, 'nginx']);
  return files.filter((file) => !STORED.test(file) && file !== 'nginx/nginx.pid');
}

export async function isAtRest(stack: Stack) {
  const hasWork = await stack.database.exists(sql.unsafe`
    select from links where leased or state = 'busy'
    union all select from notices where settled_at is null
  `);
  return !hasWork && (await temporaryFiles(stack)).length === 0;
}

async function readDocuments({ database, documentsDir, secrets }: Stack) {
  const blobs = createFileBlobs(documentsDir);
  const store = createDocumentStore({
    blobs,
    documentKey: Buffer.from(secrets.documentKey, 'hex'),
  });
  const rows = await database.any(sql.unsafe`
    select id, size_bytes, wrapped_key,
      (select coalesce(json_agg(telegram_id), '[]') from bindings join accounts on accounts.id = account_id
        where bindings.client_id = documents.client_id and recalled_at is null) as telegram_ids
    from documents
  `);
  const documents: Recorded['documents'] = [];
  for (const row of rows) {
    const readBack = await readRange(store, row).then(sha256, () => null);
    documents.push({ id: row.id, sha256: readBack, telegramIds: row.telegramIds });
  }
  return documents;
}

const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

export async function readRecords(stack: Stack, shownSecrets: string[]): Promise<Recorded> {
  const rows = async (query) => [...(await stack.database.any(query))] as any[];
  const documents = await readDocuments(stack);
  const ids = new Set(documents.map(({ id }) => id));
  const stored = (await filesIn(stack, ['documents'])).filter((file) => STORED.test(file));
  const logs = {};
  for (const file of await readdir(stack.logsDir)) {
    logs[file] = await readFile(join(stack.logsDir, file), 'utf8');
  }
  return {
    links: await rows(sql.unsafe`
      select id, encode(token_hash, 'hex') as token_hash, state, returns, leased,
        revoked_at is not null as revoked, revoked_reason is not distinct from 'recalled' as recalled,
        json_array_length(attempt -> 'lost') > 0
          and (attempt ->> 'silence' is not null or revoked_at is not null) as unsure
      from links
    `),
    attempts: await rows(sql.unsafe`
      select id, link_id, encode(secret_hash, 'hex') as secret_hash from attempts
    `),
    events: await rows(sql.unsafe`
      select type, link_id, attempt_id, document_id, telegram_id, reason,
        details ->> 'mayBeWhole' is not null as may_be_whole
      from events left join accounts on accounts.id = account_id
      order by events.id
    `),
    documents,
    unsentNotices: (
      await rows(sql.unsafe`
        select id from notices where outcome is distinct from 'sent'
          and not exists (select from documents where id = document_id and recalled_at is not null)
      `)
    ).map(({ id }) => id),
    temporaryFiles: await temporaryFiles(stack),
    filesWithoutRows: stored.filter((file) => !ids.has(basename(file))).length,
    logs,
    secrets: [
      stack.apiKey,
      stack.botToken.split(':')[1],
      ...stringsIn({ ...stack.secrets, smtp: stack.secrets.smtp?.password }),
      ...shownSecrets,
    ],
  };
}
