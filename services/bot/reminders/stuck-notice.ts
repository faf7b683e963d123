import { FormattedString } from '@grammyjs/parse-mode';
import { memberOfAccount } from '../../domain/access/principal.ts';
import type { Contact } from '../../domain/directory/contacts.ts';
import { readCallList, type Call } from '../../domain/reminders/call-list.ts';
import { CALL_REASON_WORDING } from '../../domain/reminders/call-wording.ts';
import { tellStaffLater, type Chasing } from '../../domain/reminders/chase.ts';
import { listing } from '../listing.ts';
import { verbatim } from '../message.ts';
import type { NoticeHandler, Voice } from '../notices/handler.ts';
import type { AnyAccount, Reader } from '../reader.ts';
import { shorten } from '../user-text.ts';
import { AT_ONCE } from './reminder-notice.ts';
import { REMINDER_WORDING } from './wording.ts';

const MAX_NAME_LENGTH = 80;
const MAX_CONTACTS = 2;

/** Those with a phone come first, since the notice asks for a call. */
function contactLines(contacts: readonly Contact[]): FormattedString[] {
  return contacts
    .filter(({ phone, email }) => phone ?? email)
    .sort((a, b) => Number(a.phone === null) - Number(b.phone === null))
    .slice(0, MAX_CONTACTS)
    .map(({ name, phone, email }) => {
      const parts = [name && shorten(name, MAX_NAME_LENGTH), phone ?? email];
      return FormattedString.join(
        parts.flatMap((part) => (part ? [verbatim(part)] : [])),
        ', ',
      );
    });
}

function describe(reader: Reader<AnyAccount>, call: Call): FormattedString {
  const reasons = call.reasons.map((reason) => reader.words(CALL_REASON_WORDING)[reason]);
  const lines = [
    verbatim(`${shorten(call.clientName, MAX_NAME_LENGTH)} (${call.client})`),
    [...reasons, reader.words(REMINDER_WORDING).documents(call.documents)].join('. '),
    ...contactLines(call.contacts),
  ];
  return FormattedString.join(lines, '\n');
}

/** Tells a staff member of the clients who have joined the call list, and are still on it. */
export function stuckNotice<To extends Reader<AnyAccount>, Message>(
  { database, policy, calendar, now }: Chasing,
  voice: Voice<To, Message>,
): NoticeHandler<To, Message> {
  return {
    folding: AT_ONCE,
    forStaff: true,
    async word(reader, notices) {
      const member = await memberOfAccount(database, reader.account.id);
      if (!member) return undefined;
      const documentIds = notices.flatMap(({ documentId }) => documentId ?? []);
      if (!calendar.isOpen(now())) {
        await tellStaffLater(database, documentIds);
        return undefined;
      }
      const { items } = await readCallList(database, member, policy, {
        documentIds,
        limit: documentIds.length,
      });
      if (items.length === 0) return undefined;

      const words = reader.words(REMINDER_WORDING);
      const paragraphs = [
        FormattedString.bold(words.stuck),
        ...listing(items, (call) => describe(reader, call), words.moreClients),
        `${words.wholeList}: ${voice.consoleAt}`,
      ];
      return { message: voice.toStaff(paragraphs) };
    },
  };
}
