import type { StaffMember } from '../domain/access/staff.ts';
import { CommandError } from '../platform/terminal/command-error.ts';
import type { OfficeApi } from './office-api.ts';

const ID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const folded = (name: string): string =>
  name.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();

const listed = (members: Pick<StaffMember, 'id' | 'name'>[]): string =>
  members.map(({ id, name }) => `${name} (${id})`).join(', ');

/**
 * The id of the member whom an id or a whole name stands for. A part of a name is only suggested,
 * since a wrong guess would give somebody a client.
 */
export async function findMemberId(api: OfficeApi, given: string): Promise<string> {
  if (ID.test(given)) return given.toLowerCase();
  const staff = (await Array.fromAsync(api.pages<StaffMember>(['staff'], 'staff'))).flat();
  const wanted = folded(given);
  const named = staff.filter(({ name }) => folded(name) === wanted);
  if (named.length === 1) return named[0]!.id;
  if (named.length > 1) {
    const found = `${named.length} staff members are named "${given}".`;
    throw new CommandError('ambiguous-staff', found, `Give the id of one: ${listed(named)}`);
  }
  const alike = staff.filter(({ name }) => wanted !== '' && folded(name).includes(wanted));
  throw new CommandError(
    'unknown-staff',
    `No staff member is named "${given}".`,
    alike.length > 0
      ? `Give the whole name or the id: ${listed(alike)}`
      : 'See the names with: talon staff list',
  );
}

/** For an option that may be left out. */
export async function findOptionalMemberId(
  api: OfficeApi,
  given: string | undefined,
): Promise<string | undefined> {
  return given === undefined ? undefined : findMemberId(api, given);
}

export const RESPONSIBLE_FILTER = [
  '--responsible <member>',
  'only the clients of this member, by id or whole name',
] as const;
