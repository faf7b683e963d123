import { withoutNotices } from './answers.ts';
import { call, postJson, type Answer } from './api.ts';

function bodyOf({ status, body }: Answer) {
  if (status >= 300) throw new Error(`The simulator answered ${status}: ${JSON.stringify(body)}`);
  return body;
}

const outcomeOf = (answer: Answer) => withoutNotices(bodyOf(answer));

/**
 * One Telegram user. Once the webhook has answered, `send` and `tap` give its `status`, and the
 * bot's answer as `messages`. Notices are never among those: wait for one in `messages()`.
 */
export function createChat(simulatorUrl: string, telegramId: number) {
  const root = `${simulatorUrl}/users/${telegramId}`;
  return {
    telegramId,
    send: async (text: string, extra: { language_code?: string } = {}) =>
      outcomeOf(await postJson(`${root}/messages`, { text, ...extra })),
    sendFile: async (name: string, body: RequestInit['body'], type = '', more = {}) =>
      outcomeOf(
        await call(`${root}/documents?${new URLSearchParams({ name, type, ...more })}`, {
          method: 'POST',
          body,
        }),
      ),
    /** The user's own contact, unless `userId` is another's, or null for a card with no account. */
    shareContact: async (
      phoneNumber: string,
      { userId = telegramId, forwarded }: { userId?: number | null; forwarded?: boolean } = {},
    ) =>
      outcomeOf(
        await postJson(`${root}/messages`, {
          contact: { phone_number: phoneNumber, user_id: userId ?? undefined },
          forwarded,
        }),
      ),
    /** The last update again, so many times at once. */
    redeliver: async (times = 1) => bodyOf(await postJson(`${root}/redeliveries`, { times })),
    tap: async (messageId: number, data: string) =>
      outcomeOf(await postJson(`${root}/taps`, { message_id: messageId, data })),
    /** The bot's messages as they now read, oldest first. */
    messages: async (): Promise<any[]> => bodyOf(await call(`${root}/messages`)),
    /** The chat's present `ReplyKeyboardMarkup`, or null. */
    keyboard: async (): Promise<any> => bodyOf(await call(`${root}/keyboard`)),
  };
}

export type Chat = ReturnType<typeof createChat>;
