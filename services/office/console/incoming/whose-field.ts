import { Html } from '../../../platform/text/html.ts';
import type { Visit } from '../page.ts';
import { selectField } from '../parts.ts';
import { INCOMING_WORDING } from './wording.ts';

/** A filter between the member's own clients and all. It arrives as `query.responsible`. */
export function whoseField({ language, query, staff }: Visit): Html {
  const { whose, everybody, mine } = INCOMING_WORDING[language];
  return selectField(
    { label: whose, name: 'responsible', value: query.responsible },
    { '': everybody, [staff.id]: mine },
  );
}
