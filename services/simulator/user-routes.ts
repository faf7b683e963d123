import { Router } from '@koa/router';
import type { MessageOrigin } from 'grammy/types';
import { lookup } from 'mime-types';
import { z } from 'zod';
import { check, readBody, readJson } from './request-body.ts';
import { chatType } from './state-file.ts';
import type { Bot } from './telegram/bot.ts';
import { MAX_UPLOAD_BYTES } from './telegram/files.ts';
import { unixTime } from './telegram/unix-time.ts';
import type { Users } from './telegram/users.ts';

const userId = z.coerce.number().int().positive();
const chatId = z.coerce.number().int();
const listQuery = z.object({ after: z.coerce.number().default(0) });

const actor = {
  language_code: z.string().max(35).optional(),
  from: z.looseObject({}).optional(),
  chat: z.looseObject({ id: z.int(), type: chatType.default('group') }).optional(),
};
const contactBody = z.looseObject({
  phone_number: z.string().min(1),
  user_id: z.int().positive().optional(),
  first_name: z.string().optional(),
});
const messageBody = z.looseObject({
  ...actor,
  text: z.string().optional(),
  contact: contactBody.optional(),
  forwarded: z.boolean().optional(),
});
const tapBody = z.object({ ...actor, message_id: z.int(), data: z.string().optional() });
const documentQuery = z.object({
  name: z.string(),
  type: z.string().optional(),
  /** As a picture, which has no name and comes in several sizes. */
  as: z.literal('photo').optional(),
  caption: z.string().max(1024).optional(),
  /** Files with the same one are an album. */
  media_group_id: z.string().optional(),
  language_code: actor.language_code,
});
const redeliveryBody = z.object({ times: z.int().min(1).max(100).default(1) });

function hiddenOrigin(): MessageOrigin {
  return { type: 'hidden_user', sender_user_name: 'Somebody', date: unixTime() };
}

/** What a person does in Telegram. */
export function userRoutes(bot: Bot, users: Users, under = ''): Router {
  const router = new Router({ prefix: `${under}/users/:id` });
  const who = (id: string | undefined): number => check(userId, id, 'user id: ');

  router.post('/messages', async (ctx) => {
    const body = await readJson(ctx, messageBody);
    const { language_code, from, chat, contact, forwarded, ...rest } = body;
    const first_name = contact?.user_id ? `User ${contact.user_id}` : 'Contact';
    const fields = {
      ...(contact && { contact: { first_name, ...contact } }),
      ...(forwarded && { forward_origin: hiddenOrigin() }),
      ...rest,
    };
    ctx.body = await users.write({ id: who(ctx.params.id), language_code, from, chat }, fields);
  });
  router.post('/documents', async (ctx) => {
    const { name, type, as, language_code, ...more } = check(documentQuery, ctx.query);
    const mediaType = type || lookup(name) || 'application/octet-stream';
    const file = bot.files.add({ bytes: await readBody(ctx.req, MAX_UPLOAD_BYTES), mediaType });
    const document = { file_name: name, mime_type: mediaType, ...file };
    const thumbnail = (): typeof file =>
      bot.files.add({ bytes: Buffer.from('thumbnail'), mediaType });
    const content = as
      ? {
          photo: [
            { ...thumbnail(), width: 90, height: 68 },
            { ...file, width: 1280, height: 960 },
          ],
        }
      : { document };
    ctx.body = await users.write(
      { id: who(ctx.params.id), language_code },
      { ...content, ...more },
    );
  });
  router.post('/taps', async (ctx) => {
    const { message_id, data, ...rest } = await readJson(ctx, tapBody);
    ctx.body = await users.tap({ id: who(ctx.params.id), ...rest }, message_id, data);
  });
  router.post('/block', async (ctx) => {
    ctx.body = await users.setBlocked({ id: who(ctx.params.id) }, true);
  });
  router.post('/unblock', async (ctx) => {
    ctx.body = await users.setBlocked({ id: who(ctx.params.id) }, false);
  });
  router.post('/redeliveries', async (ctx) => {
    const { times } = await readJson(ctx, redeliveryBody);
    ctx.body = await users.redeliver(who(ctx.params.id), times);
  });
  router.get('/messages', (ctx) => {
    const { after } = check(listQuery, ctx.query);
    ctx.body = bot.chats
      .messagesOf(check(chatId, ctx.params.id, 'chat id: '))
      .filter((message) => message.from?.id === bot.user.id && message.message_id > after);
  });
  router.get('/keyboard', (ctx) => {
    const keyboard = bot.keyboards.of(check(chatId, ctx.params.id, 'chat id: '));
    // Koa would answer a null body with an empty 204.
    ctx.type = 'json';
    ctx.body = JSON.stringify(keyboard?.markup ?? null);
  });
  return router;
}
