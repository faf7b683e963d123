import { createCipheriv, createDecipheriv, createHmac, randomBytes } from 'node:crypto';
import { sql, type FragmentSqlToken } from 'slonik';
import { z } from 'zod';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Queries } from '../../platform/postgres/database.ts';
import { hashSecret } from '../../platform/secrets.ts';

/** Long enough to get a sheet of invitations through a printer. */
const SHOWN_FOR_MS = 3_600_000;
const CIPHER = 'aes-256-gcm';
const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Where one form's secrets are kept. */
export interface Slot {
  sessionSecret: string;
  id: string;
}

const derive = (sessionSecret: string, purpose: string): Buffer =>
  createHmac('sha256', sessionSecret).update(purpose).digest();

const keyOf = ({ sessionSecret, id }: Slot): Buffer => derive(sessionSecret, `seal ${id}`);

const sessionHash = ({ sessionSecret }: Slot): FragmentSqlToken =>
  sql.fragment`decode(${hashSecret(sessionSecret)}, 'hex')`;

/** The same request of the same session always has the same slot. */
export function slotFor(sessionSecret: string, request: string): Slot {
  return { sessionSecret, id: derive(sessionSecret, `slot ${request}`).toString('hex', 0, 16) };
}

/**
 * False if the slot is filled. Waits for a transaction that is filling it just now. It locks no row:
 * holding the session's while waiting for the access lock could deadlock with a member's removal.
 */
export async function takeSlot(tx: Queries, { id }: Slot): Promise<boolean> {
  await tx.query(sql.unsafe`select pg_advisory_xact_lock(hashtextextended(${id}, 0))`);
  return !(await tx.exists(sql.unsafe`select from shown_secrets where id = ${id}`));
}

/** False if the session has ended meanwhile. */
export async function fillSlot(tx: Queries, slot: Slot, text: string): Promise<boolean> {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(slot), iv);
  const sealed = Buffer.concat([iv, cipher.update(text), cipher.final(), cipher.getAuthTag()]);
  const { rowCount } = await tx.query(statement`
    insert into shown_secrets (id, session_hash, sealed, shown_until)
    select ${slot.id}, secret_hash, ${sql.binary(sealed)}, now() + ${milliseconds(SHOWN_FOR_MS)}
    from sessions where secret_hash = ${sessionHash(slot)}
    for key share
  `);
  return rowCount === 1;
}

/** Null if the slot is another session's, or its time is over. */
export async function readSlot(
  db: Queries,
  slot: Slot,
): Promise<{ text: string; shownUntil: Date } | null> {
  const row = await db.maybeOne(sql.type(
    z.object({ sealed: z.instanceof(Buffer), shownUntil: z.date() }),
  )`
    select sealed, shown_until from shown_secrets
    where id = ${slot.id} and session_hash = ${sessionHash(slot)}
      and shown_until > now() and sealed is not null
  `);
  if (!row) return null;
  const { sealed, shownUntil } = row;
  const decipher = createDecipheriv(CIPHER, keyOf(slot), sealed.subarray(0, IV_BYTES));
  decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
  const text = Buffer.concat([
    decipher.update(sealed.subarray(IV_BYTES, -TAG_BYTES)),
    decipher.final(),
  ]);
  return { text: text.toString(), shownUntil };
}

export async function emptyOldSlots(db: Queries): Promise<void> {
  await db.query(statement`
    update shown_secrets set sealed = null where shown_until <= now() and sealed is not null
  `);
}
