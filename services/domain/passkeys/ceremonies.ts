// WebAuthn's two exchanges: adding a passkey, and signing in with one.
import { randomBytes } from 'node:crypto';
import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import { sql } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import { milliseconds } from '../../platform/milliseconds.ts';
import { statement, type Database, type Queries } from '../../platform/postgres/database.ts';
import { hashSecret } from '../../platform/secrets.ts';
import { commitAs, holdAccess } from '../access/commit-as.ts';
import type { Permit } from '../access/principal.ts';
import { recordEvents } from '../journal/events.ts';
import { openSession } from '../sessions/sessions.ts';
import { passkeyOrigin } from './passkey-origin.ts';

const CHALLENGE_TTL_MS = 5 * 60_000;
export const MAX_PASSKEYS = 20;

/** On first use: its certificate parsers take memory that most offices never need. */
const webAuthn = () => import('@simplewebauthn/server');

export interface PasskeySite {
  database: Database;
  publicUrl: string;
}

const partyId = (publicUrl: string): string => new URL(passkeyOrigin(publicUrl)).hostname;

async function newChallenge(db: Queries, staffId: string | null): Promise<Uint8Array<ArrayBuffer>> {
  const challenge = randomBytes(32);
  await db.query(statement`
    with swept as (delete from passkey_challenges where expires_at <= now())
    insert into passkey_challenges (challenge, staff_id, expires_at)
    values (${challenge.toString('base64url')}, ${staffId}, now() + ${milliseconds(CHALLENGE_TTL_MS)})
  `);
  return challenge;
}

/** What the library checks an answer against. Checking uses the challenge up. */
function expectations({ database, publicUrl }: PasskeySite, staffId: string | null) {
  return {
    expectedOrigin: passkeyOrigin(publicUrl),
    expectedRPID: partyId(publicUrl),
    requireUserVerification: true,
    async expectedChallenge(challenge: string): Promise<boolean> {
      const { rowCount } = await database.query(statement`
        delete from passkey_challenges
        where challenge = ${challenge} and staff_id is not distinct from ${staffId} and expires_at > now()
      `);
      return rowCount > 0;
    },
  };
}

/** The library checks the rest of an answer's shape. */
const answerWithId = z.looseObject({ id: z.base64url().max(2_000) });

export async function additionOptions(
  { database, publicUrl }: PasskeySite,
  member: { id: string; name: string },
  officeName: string,
): Promise<object> {
  const known = await database.any(sql.type(z.object({ id: z.string() }))`
    select credential_id as id from passkeys where staff_id = ${member.id}
  `);
  return (await webAuthn()).generateRegistrationOptions({
    rpID: partyId(publicUrl),
    rpName: officeName,
    userID: Buffer.from(member.id),
    userName: member.name,
    userDisplayName: member.name,
    challenge: await newChallenge(database, member.id),
    timeout: CHALLENGE_TTL_MS,
    excludeCredentials: [...known],
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
  });
}

export interface Addition {
  staffId: string;
  sessionSecret: string;
  name: string;
  answer: unknown;
}

export async function addPasskey(
  site: PasskeySite,
  asked: Permit,
  { staffId, sessionSecret, name, answer }: Addition,
): Promise<'added' | 'refused' | 'too-many'> {
  if (!answerWithId.safeParse(answer).success) return 'refused';
  const checked = await (
    await webAuthn()
  )
    .verifyRegistrationResponse({
      ...expectations(site, staffId),
      response: answer as RegistrationResponseJSON,
    })
    .catch(() => undefined);
  if (!checked?.verified) return 'refused';
  const { id, publicKey, counter } = checked.registrationInfo.credential;
  return commitAs(site.database, asked, async (tx, { acting }) => {
    const count = await tx.oneFirst(sql.type(z.object({ count: z.number() }))`
      select count(*) from passkeys where staff_id = ${staffId}
    `);
    if (count >= MAX_PASSKEYS) return 'too-many';
    const { rowCount } = await tx.query(statement`
      insert into passkeys (staff_id, credential_id, public_key, counter, name, offered_by)
      select staff_id, ${id}, ${sql.binary(Buffer.from(publicKey))}, ${counter}, ${name}, offered_by
      from sessions where secret_hash = decode(${hashSecret(sessionSecret)}, 'hex')
      on conflict do nothing
    `);
    if (rowCount === 0) return 'refused';
    await recordEvents(tx, [{ type: 'passkey-added', ...acting, details: { staffId } }]);
    return 'added';
  });
}

/** Names no passkey, so it tells a stranger nothing. The device knows whose it holds. */
export async function signInOptions({ database, publicUrl }: PasskeySite): Promise<object> {
  return (await webAuthn()).generateAuthenticationOptions({
    rpID: partyId(publicUrl),
    challenge: await newChallenge(database, null),
    timeout: CHALLENGE_TTL_MS,
    userVerification: 'required',
  });
}

const storedKey = z.object({ id: z.guid(), publicKey: z.string(), counter: z.number() });
const owner = z.object({ staffId: z.guid(), offeredBy: z.string().nullable() });

/** Trades a device's answer for a session's secret. Null unless it proves a present member. */
export async function signInByPasskey(
  site: PasskeySite,
  answer: unknown,
  requester: Requester,
): Promise<string | null> {
  const id = answerWithId.safeParse(answer).data?.id;
  if (id === undefined) return null;
  const stored = await site.database.maybeOne(sql.type(storedKey)`
    select id, encode(public_key, 'hex') as public_key, counter from passkeys where credential_id = ${id}
  `);
  if (!stored) return null;
  const checked = await (
    await webAuthn()
  )
    .verifyAuthenticationResponse({
      ...expectations(site, null),
      response: answer as AuthenticationResponseJSON,
      credential: { id, publicKey: Buffer.from(stored.publicKey, 'hex'), counter: stored.counter },
    })
    .catch(() => undefined);
  if (!checked?.verified) return null;
  return site.database.transaction(async (tx) => {
    await holdAccess(tx);
    const member = await tx.maybeOne(sql.type(owner)`
      update passkeys
      set used_at = now(), counter = greatest(counter, ${checked.authenticationInfo.newCounter})
      where id = ${stored.id} and staff_id in (select id from principals)
      returning staff_id, offered_by
    `);
    return member && openSession(tx, { ...member, passkeyId: stored.id }, requester);
  });
}
