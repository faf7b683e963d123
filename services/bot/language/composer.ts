import { Composer, InlineKeyboard } from 'grammy';
import { chooseLanguage } from '../../domain/directory/remember-account.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { LANGUAGE, languageOf, LANGUAGES, type Language } from '../../platform/text/language.ts';
import { acknowledgeTap, replaceTapped, reply, type BotContext } from '../context.ts';
import { withInboxButton } from '../inbox/document-list.ts';
import type { BotMessage } from '../message.ts';
import type { ReaderOf } from '../reader.ts';
import { LANGUAGE_WORDING } from './wording.ts';

/** In every language at once: whoever asks may not read the current one. */
function question(): BotMessage {
  const buttons = LANGUAGES.map((language) =>
    InlineKeyboard.text(LANGUAGE[language].ownName, `language:${language}`),
  );
  return {
    text: LANGUAGES.map((language) => LANGUAGE_WORDING[language].choose).join(' · '),
    keyboard: new InlineKeyboard([buttons]),
  };
}

export function languageComposer(parts: {
  database: Database;
  readerOf: ReaderOf;
}): Composer<BotContext> {
  async function choose({ account }: BotContext, language: Language): Promise<BotMessage> {
    await chooseLanguage(parts.database, account.id, language);
    const reader = parts.readerOf({ ...account, language });
    return { text: reader.words(LANGUAGE_WORDING).chosen, keyboard: withInboxButton(reader) };
  }

  const composer = new Composer<BotContext>();
  composer.command('language', async (ctx) => {
    const named = languageOf(ctx.match.trim());
    await reply(ctx, named ? await choose(ctx, named) : question());
  });
  for (const language of LANGUAGES) {
    composer.callbackQuery(`language:${language}`, async (ctx) => {
      const confirmation = await choose(ctx, language);
      await Promise.all([acknowledgeTap(ctx), replaceTapped(ctx, confirmation)]);
    });
  }
  return composer;
}
