import { sql } from 'slonik';
import { z } from 'zod';
import type { Requester } from '../../platform/http/requester.ts';
import type { Queries } from '../../platform/postgres/database.ts';
import type { Acting } from '../journal/acting.ts';
import { keyRole, RIGHTS, type Right } from './roles.ts';

/** A row of the view `principals`. */
export const principal = z.object({
  /** `staff:<id>`, `key:<id>` or `host`, as the journal names it. */
  actor: z.string(),
  role: keyRole,
  /** The clients that exist for it. Null is the whole office. */
  clientIds: z.array(z.string()).nullable(),
});
/** Whoever acts for the office: a member of staff, a key or the host. */
export type Principal = z.output<typeof principal>;

/** A command run on the appliance itself. */
export const HOST: Principal = { actor: 'host', role: 'admin', clientIds: null };

export const memberActor = (staffId: string): string => `staff:${staffId}`;
export const keyActor = (keyId: string): string => `key:${keyId}`;

export function may({ role, clientIds }: Principal, right: Right): boolean {
  const { roles, limited } = RIGHTS[right];
  return roles.some((each) => each === role) && (limited || clientIds === null);
}

/** A principal that was found to have a right. Each write asks for one, and checks it again. */
export interface Permit<R extends Right = Right> extends Principal {
  right: R;
  acting: Acting;
}

/** Either right lets a principal add a document. */
export type AddingPermit = Permit<'send' | 'add-documents'>;

export class AccessError extends Error {
  override name = 'AccessError';
  /** `gone`: the member was removed, or the key revoked. */
  readonly refusal: 'gone' | 'forbidden';

  constructor(refusal: AccessError['refusal'], message: string) {
    super(message);
    this.refusal = refusal;
  }
}

/** Throws `AccessError` unless the principal has the right. */
export function permitFor<R extends Right>(
  holder: Principal,
  right: R,
  requester?: Requester,
): Permit<R> {
  const { actor, role, clientIds } = holder;
  if (may(holder, right)) return { actor, role, clientIds, right, acting: { actor, ...requester } };
  throw new AccessError(
    'forbidden',
    may({ ...holder, clientIds: null }, right)
      ? 'This concerns the whole office, and the key is limited to some clients.'
      : `This needs the role ${RIGHTS[right].roles[0]}; the key has ${role}.`,
  );
}

/** For a step of a write that needs more than the write itself. Throws `AccessError`. */
export function alsoPermit<R extends Right>(permit: Permit, right: R): Permit<R> {
  return { ...permitFor(permit, right), acting: permit.acting };
}

export function findPrincipal(db: Queries, actor: string): Promise<Principal | null> {
  return db.maybeOne(sql.type(principal)`select * from principals where actor = ${actor}`);
}

/** A present member as they stand, or will once confirmed if they are held. Not for one who acts. */
export function findMember(db: Queries, staffId: string): Promise<Principal | null> {
  return db.maybeOne(sql.type(principal)`
    select actor, role, client_ids from members where id = ${staffId}
  `);
}

const member = principal.extend({ id: z.string() });
export type Member = z.output<typeof member>;

/** The present member of staff whose Telegram account this is. */
export function memberOfAccount(db: Queries, accountId: number): Promise<Member | null> {
  return db.maybeOne(sql.type(member)`
    select p.* from staff s join principals p using (id) where s.account_id = ${accountId}
  `);
}
