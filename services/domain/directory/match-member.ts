import { sql } from 'slonik';
import { z } from 'zod';
import type { Queries } from '../../platform/postgres/database.ts';
import { may, type Principal } from '../access/principal.ts';
import { nameForm } from './name-form.ts';
import type { ClientInFile } from './read-clients.ts';
import { addSkip, type Skip, type SkipReason } from './skipped-values.ts';

const presentMember = z.object({
  id: z.string(),
  name: z.string(),
  clientIds: z.array(z.string()).nullable(),
});
export type PresentMember = z.output<typeof presentMember>;

export function presentMembers(db: Queries): Promise<readonly PresentMember[]> {
  return db.any(sql.type(presentMember)`
    select id, s.name, p.client_ids from staff s join members p using (id)
  `);
}

export interface MemberMatch {
  member?: { id: string; name: string };
  skips: Skip[];
}

/** `clientId` is left out for a new client. */
export type MemberMatcher = (cells: ClientInFile['members'], clientId?: string) => MemberMatch;

/** Finds the one member whom a client's cells name, if `setResponsible` would accept them. */
export function memberMatcher(
  members: readonly PresentMember[],
  importer: Principal,
): MemberMatcher {
  const byForm = Map.groupBy(
    members.map(({ id, name, clientIds }) => ({ id, name, own: clientIds && new Set(clientIds) })),
    ({ name }) => nameForm(name),
  );
  return (cells, clientId) => {
    const skip = (reason: SkipReason): MemberMatch => {
      const skips: Skip[] = [];
      for (const cell of cells) addSkip(skips, { ...cell, reason });
      return { skips };
    };
    const [form, rival] = new Set(cells.map(({ value }) => nameForm(value)));
    if (form === undefined) return { skips: [] };
    if (rival !== undefined) return skip('two-members');
    const [found, namesake] = byForm.get(form) ?? [];
    if (!found) return skip('unknown-member');
    if (namesake) return skip('ambiguous-member');
    const { own, ...member } = found;
    const gains = own && !(clientId && own.has(clientId));
    if (gains && !may(importer, 'manage-access')) return skip('limited-member');
    return { member, skips: [] };
  };
}
