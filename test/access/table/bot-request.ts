/** What a person does, as the simulator takes it. */
export interface BotRequest {
  route: 'messages' | 'taps';
  fields: object;
  /** Words or a button that the answer holds only if the bot did what was asked. */
  success?: string;
  /** A path in the API that takes back what the caller gained. */
  thenDelete?: string;
}

export const send = (fields: object, success?: string): BotRequest => ({
  route: 'messages',
  fields,
  success,
});

export const say = (text: string, success?: string) => send({ text }, success);

export const tap = (data: string, success?: string, messageId = 1): BotRequest => ({
  route: 'taps',
  fields: { message_id: messageId, data },
  success,
});
