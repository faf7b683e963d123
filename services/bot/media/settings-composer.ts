import { Composer, InlineKeyboard } from 'grammy';
import { mayFetch } from '../../domain/media/may-fetch.ts';
import {
  changePreferences,
  QUALITIES,
  readPreferences,
  type Preferences,
} from '../../domain/media/preferences.ts';
import { LANGUAGE, LANGUAGES } from '../../platform/text/language.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import type { BotMessage } from '../message.ts';
import type { MediaParts } from './parts.ts';
import { MEDIA_WORDING } from './wording.ts';

/** A button names a value, not a step, so a tap that arrives twice does no harm. */
const CHANGES: Record<string, Partial<Preferences>> = {
  ...Object.fromEntries(QUALITIES.map((quality) => [`set:quality:${quality}`, { quality }])),
  'set:keep:video': { keep: 'video' },
  'set:keep:audio': { keep: 'audio' },
  'set:captions:true': { captions: true },
  'set:captions:false': { captions: false },
};

function menu(ctx: BotContext, chosen: Preferences): BotMessage {
  const words = ctx.words(MEDIA_WORDING).settings;
  const ticked = (label: string, isChosen: boolean): string => (isChosen ? `✓ ${label}` : label);
  const choice = <Name extends keyof Preferences>(
    name: Name,
    value: Preferences[Name],
    label: string,
  ) => InlineKeyboard.text(ticked(label, chosen[name] === value), `set:${name}:${value}`);
  const keyboard = new InlineKeyboard([
    QUALITIES.map((quality) => choice('quality', quality, `${quality}p`)),
    [choice('keep', 'video', words.video), choice('keep', 'audio', words.audio)],
    [choice('captions', true, words.captions), choice('captions', false, words.noCaptions)],
    LANGUAGES.map((language) =>
      InlineKeyboard.text(
        ticked(LANGUAGE[language].ownName, language === ctx.account.language),
        `language:${language}`,
      ),
    ),
  ]);
  return { text: words.about, keyboard };
}

export function settingsComposer({ database, policy }: MediaParts): Composer<BotContext> {
  const current = async (ctx: BotContext): Promise<BotMessage> =>
    (await mayFetch(database, ctx.account.id, policy))
      ? menu(ctx, await readPreferences(database, ctx.account.id))
      : { text: ctx.words(MEDIA_WORDING).notAllowed(ctx.office.contact) };

  const composer = new Composer<BotContext>();
  composer.command('settings', async (ctx) => reply(ctx, await current(ctx)));
  composer.callbackQuery(Object.keys(CHANGES), async (ctx) => {
    if (await mayFetch(database, ctx.account.id, policy)) {
      await changePreferences(database, ctx.account.id, CHANGES[ctx.callbackQuery.data]!);
    }
    await Promise.all([acknowledgeTap(ctx), replaceTapped(ctx, await current(ctx))]);
  });
  return composer;
}
