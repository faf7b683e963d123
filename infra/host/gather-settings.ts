import { faultList, OperatorError } from '../../services/platform/operator-error.ts';
import { LANGUAGES } from '../../services/platform/text/language.ts';
import { findAlertChat, identifyBot } from './bots.ts';
import { dnsFaults } from './dns-checks.ts';
import type { Host, Question } from './host.ts';
import { accessOf, formatFault, REQUIRED, settingFault, settingFaults } from './setting-checks.ts';
import type { Config } from './stack-config.ts';
import { systemFaults } from './system-checks.ts';

const QUESTIONS = {
  domain: { message: 'The domain that clients will open, such as docs.example.com:' },
  officeName: { message: "The office's name, as clients should see it:" },
  officeContact: { message: 'How clients reach the office, such as a phone number:' },
  timeZone: { message: "The office's time zone, such as Europe/Moscow:" },
  language: {
    message: `The language for readers whose own is unknown (${LANGUAGES.join(', ')}):`,
    default: 'ru',
  },
  botToken: { message: "The token of the clients' bot (not shown as you type):", secret: true },
  alertBotToken: { message: 'The token of the alert bot (not shown as you type):', secret: true },
} satisfies Record<string, Omit<Question, 'fault'>>;
type Asked = keyof typeof QUESTIONS;

export async function askFor(host: Host, name: Asked, config: Config): Promise<string> {
  const fault = (answer: string) => settingFault(name, { ...config, [name]: answer.trim() });
  return (await host.ask!({ ...QUESTIONS[name], fault })).trim();
}

/**
 * Checks the host and the settings, and asks for those that are missing. It changes nothing. The
 * faults come before most questions, so that nobody types their answers twice.
 */
export async function gatherSettings(
  host: Host,
  known: Config,
  { publicAddress, otherFaults }: { publicAddress?: string; otherFaults: string[] },
): Promise<Config> {
  const config = { ...known };
  const faults = [...(await systemFaults(host)), ...otherFaults];
  if (host.ask && faults.length === 0) config.domain ??= await askFor(host, 'domain', config);
  if (!formatFault('domain', config.domain)) {
    config.domain = config.domain!.toLowerCase();
    faults.push(...(await dnsFaults(host, config.domain, publicAddress)));
  }
  const toAsk = host.ask ? REQUIRED.filter((name) => config[name] === undefined) : [];
  faults.push(...(await settingFaults(host, config, toAsk)));
  if (faults.length > 0) {
    throw faultList('Nothing was changed. Mend these, and run ./bootstrap.sh again:', faults);
  }

  for (const name of toAsk) {
    config[name] =
      name === 'alertChatId'
        ? await findAlertChat(host, accessOf(config, 'alertBotToken'))
        : await askFor(host, name, config);
  }
  // An answer can clash with a setting that was given: the same bot twice, say.
  const clashes = toAsk.length > 0 ? await settingFaults(host, config) : [];
  if (clashes.length > 0) throw faultList('Nothing was changed. Mend these:', clashes);
  const bot = await identifyBot(accessOf(config, 'botToken'));
  if (bot.fault !== undefined) throw new OperatorError(`botToken: ${bot.fault}.`);
  return { ...config, botUsername: bot.username };
}
