import type { Folding } from '../../domain/notices/lease-notices.ts';
import type { Chasing } from '../../domain/reminders/chase.ts';
import type { NoticeHandler, WordNews } from '../notices/handler.ts';

/** These notices are owed in one commit, so there is no burst to wait out. */
export const AT_ONCE: Folding = { quietFor: 0, waitAtMost: 0 };

/** Reminds of what is still outstanding. Past closing time, only one that staff asked for goes. */
export function reminderNotice<To, Message>(
  { calendar, now }: Chasing,
  word: WordNews<To, Message>,
): NoticeHandler<To, Message> {
  return {
    folding: AT_ONCE,
    async word(reader, owed) {
      const notices = calendar.isOpen(now()) ? owed : owed.filter(({ isAsked }) => isAsked);
      return notices.length === 0 ? undefined : word(reader, notices);
    },
  };
}
