import { sql } from 'slonik';
import { z } from 'zod';
import { OperatorError } from '../../../platform/operator-error.ts';
import { statement, type Queries } from '../../../platform/postgres/database.ts';
import { isKindThat } from '../../access/document-kinds.ts';
import { DamagedDocumentError } from '../document-store.ts';
import type { KeyWrapper } from '../encryption/key-wrapper.ts';

const BATCH_ROWS = 200;
const BEFORE_ALL = '00000000-0000-0000-0000-000000000000';

/** As the index `documents_by_key` has it. */
export const FINGERPRINT = sql.fragment`substring(wrapped_key from 2 for 8)`;

const storedDocument = z.object({
  id: z.guid(),
  sizeBytes: z.int(),
  wrappedKey: z.instanceof(Buffer),
});

/** The fingerprints of the keys that documents are stored under, at one index lookup each. */
function storedFingerprints(database: Queries): Promise<readonly string[]> {
  return database.anyFirst(sql.type(z.object({ fingerprint: z.string() }))`
    with recursive stored (fingerprint) as (
      -- Where retention has dropped the key, it is empty.
      (
        select ${FINGERPRINT} from documents
        where ${FINGERPRINT} > '' and not ${isKindThat('remade')} order by 1 limit 1
      )
      union all
      select (
        select ${FINGERPRINT} from documents
        where ${FINGERPRINT} > fingerprint and not ${isKindThat('remade')} order by 1 limit 1
      )
      from stored
      where fingerprint is not null
    )
    select encode(fingerprint, 'hex') as fingerprint from stored where fingerprint is not null
  `);
}

/** Throws if any document is stored under a key that is not among these. The first is current. */
export async function requireDocumentKeys(
  database: Queries,
  fingerprints: readonly string[],
): Promise<void> {
  const missing = (await storedFingerprints(database)).filter((f) => !fingerprints.includes(f));
  if (missing.length === 0) return;
  throw new OperatorError(
    'The document key does not open the stored documents. They need the key with the fingerprint ' +
      `${missing.slice(0, 5).join(' and ')}, and the settings have ${fingerprints.join(', ')}. ` +
      'Nothing was changed. Put the earlier key back from the recovery kit, as documentKey or ' +
      'among retiredDocumentKeys.',
  );
}

export interface Rewrapped {
  rewrapped: number;
  /** Rows that their own key does not open. They stay as they are. */
  damaged: number;
}

/** Moves every row from a retired key to the current one. The files do not change. */
export async function rewrapDocuments(
  database: Queries,
  keys: KeyWrapper,
  stopping: AbortSignal,
): Promise<Rewrapped> {
  const counts = { rewrapped: 0, damaged: 0 };
  for (const retired of keys.fingerprints.slice(1)) {
    for (let after = BEFORE_ALL; !stopping.aborted;) {
      const rows = await database.any(sql.type(storedDocument)`
        select id, size_bytes, wrapped_key from documents
        where ${FINGERPRINT} = decode(${retired}, 'hex') and id > ${after}
        order by id
        limit ${BATCH_ROWS}
      `);
      if (rows.length === 0) break;
      after = rows.at(-1)!.id;
      const changes = rows.flatMap((row) => {
        try {
          return [[row.id, keys.wrap(keys.unwrap(row), row).toString('hex')]];
        } catch (error) {
          if (error instanceof DamagedDocumentError) return [];
          throw error;
        }
      });
      await database.query(statement`
        update documents set wrapped_key = decode(changed.hex, 'hex')
        from ${sql.unnest(changes, ['uuid', 'text'])} as changed (id, hex)
        where documents.id = changed.id
      `);
      counts.rewrapped += changes.length;
      counts.damaged += rows.length - changes.length;
    }
  }
  return counts;
}
