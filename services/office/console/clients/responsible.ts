import type { StaffMember } from '../../../domain/access/staff.ts';
import type { Client } from '../../../domain/directory/clients.ts';
import type { Html } from '../../../platform/text/html.ts';
import type { Visit } from '../page.ts';
import { selectField } from '../parts.ts';
import { readAll } from '../read-all.ts';
import { CLIENT_WORDING } from './wording.ts';

export const readStaff = ({ call }: Visit): Promise<StaffMember[]> =>
  readAll('staff', (query) => call('listStaff', { query }));

export const namesById = (staff: readonly StaffMember[]): Record<string, string> =>
  Object.fromEntries(staff.map(({ id, name }) => [id, name]));

/** "My clients", or a colleague's. It arrives as `query.responsible`. */
export function responsibleFilter(visit: Visit, staff: readonly StaffMember[]): Html {
  const words = CLIENT_WORDING[visit.language];
  const colleagues = staff.filter(({ id }) => id !== visit.staff.id);
  return selectField(
    {
      label: words.responsible,
      name: 'responsible',
      value: visit.query.responsible?.toLowerCase(),
    },
    { '': words.anyMember, [visit.staff.id]: words.mine, ...namesById(colleagues) },
  );
}

/** A limited member would gain the client, so only those who may give it are offered one. */
export function responsibleField(
  visit: Visit,
  staff: readonly StaffMember[],
  client?: Client,
): Html {
  const words = CLIENT_WORDING[visit.language];
  const present = client?.responsible?.id;
  const gains = ({ id, clients }: StaffMember): boolean =>
    clients !== null && id !== present && !(client && clients.includes(client.code));
  const offered = staff
    .filter((member) => !gains(member) || visit.may('limitStaff'))
    .map((member) => (gains(member) ? { ...member, name: words.gains(member.name) } : member));
  return selectField(
    { label: words.responsible, name: 'responsible', value: present },
    { '': words.nobody, ...namesById(offered) },
  );
}
