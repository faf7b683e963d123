import { z } from 'zod';

const user = z.looseObject({
  id: z.int().positive(),
  first_name: z.string(),
  last_name: z.string().optional(),
  username: z.string().optional(),
  language_code: z.string().optional(),
});
const chat = z.looseObject({ id: z.int(), type: z.string() });
const entity = z.looseObject({
  type: z.string(),
  offset: z.int().min(0),
  length: z.int().min(0),
  url: z.string().optional(),
});
const message = z.looseObject({
  message_id: z.int(),
  chat,
  from: user.optional(),
  text: z.string().optional(),
  media_group_id: z
    .string()
    .regex(/^[!-~]{1,200}$/)
    .optional(),
  caption: z.string().optional(),
  entities: z.array(entity).optional(),
  caption_entities: z.array(entity).optional(),
  contact: z.looseObject({ phone_number: z.string(), user_id: z.int().nullish() }).optional(),
  forward_origin: z.looseObject({}).optional(),
  via_bot: z.looseObject({}).optional(),
});

/** The fields that the bot reads. Kinds of update that it does not know are stripped. */
export const updateSchema = z.object({
  update_id: z.int(),
  message: message.optional(),
  callback_query: z
    .looseObject({
      id: z.string(),
      from: user,
      message: message.optional(),
      data: z.string().optional(),
    })
    .optional(),
  my_chat_member: z
    .looseObject({ chat, from: user, new_chat_member: z.looseObject({ status: z.string() }) })
    .optional(),
});
