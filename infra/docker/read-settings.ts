import { resolve } from 'node:path';
import { loadPolicies } from '../../services/platform/config/policy.ts';
import { schemaFaults } from '../../services/platform/config/schema-faults.ts';
import { faultList, OperatorError } from '../../services/platform/operator-error.ts';
import { packagePath } from '../../services/platform/package-path.ts';
import { POLICY_SCHEMAS, type Policies } from '../stack/policies.ts';
import { encryptCommand, setCommand } from './mend-setting.ts';
import type { StackConfig } from './pulumi-config.ts';
import { settingConflicts, type Written } from './setting-conflicts.ts';
import {
  SECRET_SETTINGS,
  stackSettings,
  type SettingName,
  type StackSettings,
} from './settings.ts';

const NAMESPACE = 'talon:';

const isSetting = (name: string): name is SettingName => Object.hasOwn(stackSettings.shape, name);
const fault = (text: string, command: string): string => `${text}\n      ${command}`;

function faultsOfKey(name: SettingName, written: Written): string[] {
  const { error } = stackSettings.shape[name].safeParse(written[name]);
  if (!error) return [];
  const found = written[name] === undefined ? ['not set'] : schemaFaults(error).map((f) => f.text);
  const command =
    name === 'secrets'
      ? './bootstrap.sh    (adds what is missing; for an appliance with data, use --restore and its recovery kit)'
      : setCommand(name);
  return [fault(`${name}: ${found.join('; ')}`, command)];
}

function conflicts(written: Written): string[] {
  const faults = settingConflicts(written).map(({ name, text, isNeedless }) =>
    fault(text, isNeedless ? `pulumi config rm ${name}` : setCommand(name)),
  );
  const [bot, alertBot] = [written.botToken, written.alertBotToken].map(
    (token) => stackSettings.shape.botToken.safeParse(token).data?.split(':')[0],
  );
  if (bot === undefined || bot !== alertBot) return faults;
  const text = 'alertBotToken: is the same bot as botToken; alerts need a bot of their own';
  return [fault(text, setCommand('alertBotToken')), ...faults];
}

/** Throws one error with every fault of the settings and the policies. It quotes no secret. */
export function readSettings(config: StackConfig): { settings: StackSettings; policies: Policies } {
  const written: Written = Object.fromEntries(
    Object.entries(config)
      .filter(([key]) => key.startsWith(NAMESPACE))
      .map(([key, { value }]) => [key.slice(NAMESPACE.length), value]),
  );
  const faults = [
    ...Object.keys(stackSettings.shape)
      .filter(isSetting)
      .flatMap((name) => faultsOfKey(name, written)),
    ...conflicts(written),
    ...SECRET_SETTINGS.filter((name) => config[NAMESPACE + name]?.secret === false).map((name) =>
      fault(`${name}: is kept unencrypted`, encryptCommand(name)),
    ),
    ...Object.keys(written)
      .filter((name) => !isSetting(name))
      .map((name) =>
        fault(`${name}: no such setting; see docs/settings.md`, `pulumi config rm ${name}`),
      ),
  ];
  const errors =
    faults.length > 0
      ? [faultList('The settings have faults. Mend them and start again:', faults)]
      : [];
  try {
    const folder = written.policiesDir ? resolve(packagePath(), written.policiesDir) : undefined;
    const policies = loadPolicies(POLICY_SCHEMAS, folder);
    if (errors.length === 0) return { settings: stackSettings.parse(written), policies };
  } catch (error) {
    if (!(error instanceof OperatorError)) throw error;
    errors.push(error);
  }
  throw new OperatorError(errors.map(({ message }) => message).join('\n'));
}
