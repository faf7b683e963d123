import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { schemaFaults } from '../../services/platform/config/schema-faults.ts';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { settingConflicts } from '../docker/setting-conflicts.ts';
import { stackSettings, type SettingName } from '../docker/settings.ts';
import { POLICY_SCHEMAS } from '../stack/policies.ts';
import { alertChatFault, botIdOf, identifyBot, type BotAccess } from './bots.ts';
import type { Host } from './host.ts';
import { flagOf, variableOf } from './options.ts';
import type { Config } from './stack-config.ts';

export const REQUIRED = [
  'domain',
  'officeName',
  'officeContact',
  'timeZone',
  'language',
  'botToken',
  'alertBotToken',
  'alertChatId',
] as const;

export const accessOf = (config: Config, name: 'botToken' | 'alertBotToken'): BotAccess => ({
  token: config[name]!,
  apiRoot: config.telegramApiRoot,
});

export function formatFault(name: SettingName, value: string | undefined): string | undefined {
  const { error } = stackSettings.shape[name].safeParse(value);
  if (!error) return undefined;
  const faults = schemaFaults(error).map(({ text }) => text);
  return value === undefined ? 'missing' : faults.join('; ');
}

/** What is wrong with one setting, in its form or in Telegram's eyes. */
export async function settingFault(name: SettingName, config: Config): Promise<string | undefined> {
  const malformed = formatFault(name, config[name]);
  if (malformed || formatFault('telegramApiRoot', config.telegramApiRoot)) return malformed;
  if (name === 'botToken' || name === 'alertBotToken') {
    if (name === 'alertBotToken' && botIdOf(config[name]!) === botIdOf(config.botToken ?? '')) {
      return "it is the clients' bot again. Alerts need a second bot, which works when that one fails";
    }
    return (await identifyBot(accessOf(config, name))).fault;
  }
  if (name === 'alertChatId' && !(await settingFault('alertBotToken', config))) {
    return alertChatFault(accessOf(config, 'alertBotToken'), config[name]!);
  }
  return undefined;
}

function policyFaults({ paths }: Host, folder: string | undefined): string[] {
  if (folder === undefined || (folder === paths.policies && !existsSync(folder))) return [];
  try {
    loadPolicies(POLICY_SCHEMAS, resolve(paths.checkout, folder));
    return [];
  } catch (error) {
    if (error instanceof OperatorError) return error.message.split('\n  - ').slice(1);
    throw error;
  }
}

const howToGive = (name: SettingName): string =>
  `Give it with ${flagOf(name)} or ${variableOf(name)}`;

/** Each with the way to mend it. `excused` settings may be missing. */
export async function settingFaults(
  host: Host,
  config: Config,
  excused: readonly string[] = [],
): Promise<string[]> {
  const names = (Object.keys(stackSettings.shape) as SettingName[]).filter(
    (name) => !['secrets', 'botUsername'].includes(name) && !excused.includes(name),
  );
  const faults = await Promise.all(
    names.map(async (name) => {
      const fault = await settingFault(name, config);
      return fault ? [`${name}: ${fault}. ${howToGive(name)}`] : [];
    }),
  );
  const conflicts = settingConflicts(config).map(({ name, text, isNeedless }) => {
    const remedy = isNeedless
      ? `Leave it out or, if it is saved, run: pulumi config rm ${name}`
      : howToGive(name);
    return `${text}. ${remedy}`;
  });
  return [...faults.flat(), ...conflicts, ...policyFaults(host, config.policiesDir)];
}
