import type { BotCommand } from 'grammy/types';
import type { Language } from '../../platform/text/language.ts';
import { MEDIA_WORDING } from '../media/wording.ts';
import { HELP_WORDING } from './wording.ts';

export function commandsIn(language: Language, withMedia: boolean): BotCommand[] {
  const { documents, ...others } = HELP_WORDING[language].commands;
  const commands = { documents, ...(withMedia && MEDIA_WORDING[language].commands), ...others };
  return Object.entries(commands).map(([command, description]) => ({ command, description }));
}
