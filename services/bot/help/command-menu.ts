import type { Api } from 'grammy';
import type { Chore } from '../../platform/service/repeat.ts';
import { LANGUAGES } from '../../platform/text/language.ts';
import { commandsIn } from './commands.ts';

/** Sets the menu once. It is a chore so that the bot starts while Telegram is out of reach. */
export function commandMenuChore(api: Api, withMedia: boolean): Chore {
  let isSet = false;
  return {
    name: 'command menu',
    everyMs: 30_000,
    async run() {
      if (isSet) return;
      for (const language of LANGUAGES) {
        const commands = commandsIn(language, withMedia);
        // English is the menu for every language that has none of its own.
        await api.setMyCommands(commands, language === 'en' ? {} : { language_code: language });
      }
      isSet = true;
    },
  };
}
