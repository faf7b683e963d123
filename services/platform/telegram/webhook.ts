/** Where Telegram delivers updates, under the public URL. */
export const WEBHOOK_PATH = '/telegram/webhook';

/** The kinds of update that the bot asks Telegram for. */
export const ALLOWED_UPDATES = ['message', 'callback_query', 'my_chat_member'] as const;
