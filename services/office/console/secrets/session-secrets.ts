import { z } from 'zod';
import type { Principal } from '../../../domain/access/principal.ts';
import {
  findInvitations,
  type InvitationRecord,
} from '../../../domain/invitations/open-invitations.ts';
import { findPass, type PassRecord } from '../../../domain/passes/pass-records.ts';
import { fillSlot, readSlot, slotFor, takeSlot } from '../../../domain/sessions/shown-secrets.ts';
import { peekSignInLink } from '../../../domain/sessions/sign-in-links.ts';
import type { Requester } from '../../../platform/http/requester.ts';
import { NO_RETRIES } from '../../../platform/postgres/database.ts';
import { mintSecret, SECRET_LENGTH } from '../../../platform/secrets.ts';
import type { OfficeParts } from '../../operation.ts';
import { Problem } from '../../problems.ts';
import { createCaller, type Caller } from '../caller.ts';
import { at, type Visit } from '../page.ts';

/**
 * Ids and secrets alone. Names and states are read afresh for each showing, so the page knows of an
 * erasure, a revocation or a lost right.
 */
const made = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('key'), id: z.string(), key: z.string() }),
  z.object({ kind: z.literal('subscription'), id: z.string(), secret: z.string() }),
  z.object({ kind: z.literal('sign-in'), url: z.string(), expiresAt: z.coerce.date() }),
  z.object({ kind: z.literal('invitation'), id: z.string(), url: z.string() }),
  z.object({ kind: z.literal('pass'), id: z.string(), url: z.string(), pin: z.string() }),
  z.object({
    kind: z.literal('sheet'),
    invitations: z.array(z.object({ id: z.string(), url: z.string() })),
    hasMore: z.boolean(),
  }),
]);
export type Made = z.output<typeof made>;

export type ShownInvitation = InvitationRecord & { url: string };

/** The new secrets of one session. */
export interface SessionSecrets {
  /** Does the work unless this very form has been obeyed, and leads to the page of its secrets. */
  makeOnce(
    request: Pick<Visit, 'url' | 'form'>,
    work: (call: Caller['call']) => Promise<Made>,
  ): Promise<{ redirect: string }>;
  read(id: string): Promise<{ made: Made; shownUntil: Date } | null>;
  /** Those that the member still reaches, as they stand now, in the given order. */
  invitations(kept: readonly { id: string; url: string }[]): Promise<ShownInvitation[]>;
  /** As it stands now, if the member still reaches it. */
  pass(id: string): Promise<PassRecord | null>;
  /** Whom a sign-in link would sign in now. */
  signsIn(url: string): Promise<string | null>;
}

interface Session {
  secret: string;
  member: Principal;
  requester: Requester;
}

export function createSessionSecrets(
  parts: OfficeParts,
  { secret: sessionSecret, member, requester }: Session,
): SessionSecrets {
  return {
    async makeOnce({ url, form }, work) {
      // Back may bring a form with its old nonce. With other values in it, it is another request.
      const nonce = form.get('nonce') ?? mintSecret();
      const slot = slotFor(sessionSecret, JSON.stringify([nonce, url.pathname, [...form]]));
      await parts.database.transaction(async (tx) => {
        // The slot is taken before anything is read, so that a repeat meets no refusal.
        if (!(await takeSlot(tx, slot))) return;
        const result = await work(createCaller({ ...parts, database: tx }, member, requester).call);
        if (await fillSlot(tx, slot, JSON.stringify(made.parse(result)))) return;
        throw new Problem('unauthorized', 'The session has ended.');
      }, NO_RETRIES);
      return { redirect: at`/made/${slot.id}` };
    },
    async read(id) {
      const kept = /^\w+$/.test(id) && (await readSlot(parts.database, { sessionSecret, id }));
      return kept ? { made: made.parse(JSON.parse(kept.text)), shownUntil: kept.shownUntil } : null;
    },
    async invitations(kept) {
      const ids = kept.map(({ id }) => id);
      const records = await findInvitations(parts.database, member, ids);
      const byId = new Map(records.map((record) => [record.id, record]));
      return kept.flatMap(({ id, url }) => (byId.has(id) ? { ...byId.get(id)!, url } : []));
    },
    pass: (id) => findPass(parts.database, member, id),
    signsIn: (url) => peekSignInLink(parts.database, url.slice(-SECRET_LENGTH)),
  };
}
