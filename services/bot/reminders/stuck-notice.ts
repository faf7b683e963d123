import { fmt, FormattedString } from '@grammyjs/parse-mode';
import { memberOfAccount } from '../../domain/access/principal.ts';
import { readCallList } from '../../domain/reminders/call-list.ts';
import { CALL_REASON_WORDING } from '../../domain/reminders/call-wording.ts';
import { tellStaffLater, type Chasing } from '../../domain/reminders/chase.ts';
import { verbatim } from '../message.ts';
import type { NoticeHandler } from '../notices/handler.ts';
import { shorten } from '../user-text.ts';
import { AT_ONCE } from './reminder-notice.ts';
import { REMINDER_WORDING } from './wording.ts';

const MAX_LISTED = 10;
const MAX_NAME_LENGTH = 80;

/** Tells a staff member of the clients who have joined the call list, and are still on it. */
export function stuckNotice({ database, policy, calendar, now }: Chasing): NoticeHandler {
  return {
    folding: AT_ONCE,
    async draft(reader, notices) {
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
      const listed = items.slice(0, MAX_LISTED).map(({ client, clientName, ...call }) => {
        const reasons = call.reasons.map((reason) => reader.words(CALL_REASON_WORDING)[reason]);
        const who = verbatim(`${shorten(clientName, MAX_NAME_LENGTH)} (${client})`);
        return fmt`${who}\n${[...reasons, words.documents(call.documents)].join('. ')}`;
      });
      const paragraphs = [
        FormattedString.bold(words.stuck),
        ...listed,
        ...(items.length > MAX_LISTED ? [words.moreClients(items.length - MAX_LISTED)] : []),
        words.wholeList,
      ];
      return { message: { text: FormattedString.join(paragraphs, '\n\n') } };
    },
  };
}
