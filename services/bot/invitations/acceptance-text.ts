import type { Acceptance } from '../../domain/invitations/accept-invitation.ts';
import type { Reader } from '../reader.ts';
import { INVITATION_WORDING } from './wording.ts';

export function acceptanceText(reader: Reader, result: Acceptance): string {
  const { office, formats } = reader;
  const words = reader.words(INVITATION_WORDING);
  switch (result.outcome) {
    case 'bound':
    case 'already-bound':
      return words[result.outcome][result.to](office.name, result.name);
    case 'needs-phone':
      return words.needsPhone(office.name);
    case 'too-many-guesses': {
      const nextWholeMinute = Math.ceil(result.resumesAt.getTime() / 60_000) * 60_000;
      return words.tooManyGuesses(formats.time(nextWholeMinute));
    }
    default:
      return `${words[result.outcome]} ${words.askOffice(office.contact)}`;
  }
}
