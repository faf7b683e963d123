import { check } from '../request-body.ts';
import { commandList } from '../state-file.ts';
import { Refusal } from '../telegram/refusal.ts';
import type { Method, Parameters } from './parameters.ts';
import { readRecipient } from './recipient.ts';

/** Empty for "any language". */
function languageCode(parameters: Parameters): string {
  const code = parameters.text('language_code');
  if (!/^([a-z]{2})?$/.test(code)) throw Refusal.badRequest('invalid language code specified');
  return code;
}

function describer(
  field: 'description' | 'shortDescription',
  parameter: string,
  maxLength: number,
  complaint: string,
): Method {
  return async ({ state }, parameters) => {
    const text = parameters.text(parameter);
    if ([...text].length > maxLength) throw Refusal.badRequest(complaint);
    state.data[field][languageCode(parameters)] = text;
    await state.save();
    return true;
  };
}

export const profileMethods: Record<string, Method> = {
  getMe: ({ user }) => ({
    ...user,
    can_join_groups: true,
    can_read_all_group_messages: false,
    supports_inline_queries: false,
    can_connect_to_business: false,
    has_main_web_app: false,
  }),

  getChat: readRecipient,

  async setMyCommands({ state }, parameters) {
    const written = parameters.json('commands', 'commands') ?? [];
    const commands = check(commandList, written, "can't parse BotCommand: ");
    if (commands.length > 100) throw Refusal.badRequest('BOT_COMMANDS_TOO_MUCH');
    for (const { command, description } of commands) {
      if (!/^[a-z0-9_]{1,32}$/.test(command)) throw Refusal.badRequest('BOT_COMMAND_INVALID');
      if (description.trim() === '' || [...description].length > 256) {
        throw Refusal.badRequest('BOT_COMMAND_DESCRIPTION_INVALID');
      }
    }
    state.data.commands[languageCode(parameters)] = commands;
    await state.save();
    return true;
  },
  getMyCommands: ({ state }, parameters) => state.data.commands[languageCode(parameters)] ?? [],

  setMyDescription: describer('description', 'description', 512, 'BOT_DESC_INVALID'),
  setMyShortDescription: describer(
    'shortDescription',
    'short_description',
    120,
    'BOT_SHARETEXT_INVALID',
  ),
};
