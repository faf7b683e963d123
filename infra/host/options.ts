import { readFileSync } from 'node:fs';
import { isIPv4 } from 'node:net';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { SECRET_SETTINGS, stackSettings, type SettingName } from '../docker/settings.ts';
import type { SafeguardName } from './safeguards.ts';
import type { Config } from './stack-config.ts';

export interface Options {
  /** The settings that flags and the environment give. */
  given: Config;
  /** The safeguards that flags say to go without. */
  declined?: SafeguardName[];
  restore?: string;
  snapshot?: string;
  salvage?: boolean;
  backups?: string;
  moveBackups?: boolean;
  acme?: boolean;
  publicAddress?: string;
  releasesUrl?: string;
  /** For `talon upgrade`: stops short of the deploy. */
  prepare?: boolean;
}

/** The installer finds these out for itself. */
const DERIVED: SettingName[] = ['secrets', 'botUsername'];
const SETTINGS = (Object.keys(stackSettings.shape) as SettingName[]).filter(
  (name) => !DERIVED.includes(name),
);
/** A flag would show a secret to the whole host, and PEM does not fit in one. */
const FROM_FILE = [...SECRET_SETTINGS, 'certificate', 'caCertificate'];

/** A word begins at a capital, and a unit such as MiB is one word. */
const kebab = (name: string) => name.replace(/[KMGT]iB|[A-Z]/g, (word) => `-${word.toLowerCase()}`);
export const variableOf = (name: string): string =>
  `TALON_${kebab(name).replaceAll('-', '_').toUpperCase()}`;
export const flagOf = (name: string): string =>
  FROM_FILE.includes(name) ? `--${kebab(name)}-file <path>` : `--${kebab(name)} <value>`;

/** Spellings that operators' scripts may hold. They are taken, and not shown in the help. */
const ALIASES: Partial<Record<SettingName, string>> = { hostMemoryMiB: 'host-memory-mi-b' };

/** The decoder drops a BOM. */
function readValue(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    // The path is not quoted: it may be the secret itself, put where its file was expected.
    const { code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`A flag that ends in -file names no file that can be read (${code}).`);
  }
}

function address(text: string): string {
  if (isIPv4(text)) return text;
  throw new InvalidArgumentError('Expected an IPv4 address.');
}

const absolute = (path: string) => resolve(path);
const isDefined = (text?: string) => text !== undefined;

export function parseOptions(parameters: string[], env: NodeJS.ProcessEnv): Options {
  const command = new Command('./bootstrap.sh')
    .description(
      'Installs or upgrades Talon on this host, and asks for the settings that it lacks.\n' +
        'Also: ./bootstrap.sh demo [flags], to try Talon here; ./bootstrap.sh test, to test it.',
    )
    .option('--local-backups', 'keep backups only on this host, to be lost together with it')
    .option('--no-heartbeat', 'go without a monitor that tells when this host dies')
    .option('--restore <kit>', 'bring an appliance back from its recovery kit', absolute)
    .option('--snapshot <id>', 'with --restore: this backup, not the latest')
    .option('--salvage', 'with --restore: go on even if some files cannot be read')
    .option('--backups <dir>', 'with --restore: a copy of a local repository', absolute)
    .option('--move-backups', 'with --backups: move that folder into Talon, to save room')
    .option('--acme', "with --restore: have a certificate issued, in place of the kit's own")
    .option('--public-address <ip>', "this host's address, if it is behind NAT", address)
    .option('--releases-url <url>', 'a mirror of https://github.com/pulumi')
    .addOption(new Option('--prepare').hideHelp())
    .configureOutput({ outputError: (text, write) => write(text.replace(/=[^']+'/, "=…'")) })
    .showHelpAfterError('Add --help to see what this command takes.');
  const flags = SETTINGS.flatMap((name) =>
    [name, ALIASES[name]].filter(isDefined).map((spelling) => {
      const variable = variableOf(spelling);
      const option = new Option(flagOf(spelling), `or ${variable}`).hideHelp(spelling !== name);
      command.addOption(option.helpGroup('Settings (see docs/settings.md):'));
      return { name, variable, attribute: option.attributeName() };
    }),
  );
  const parsed = command.parse(parameters, { from: 'user' }).opts<Record<string, string>>();
  if (!parsed.restore && (parsed.snapshot ?? parsed.salvage ?? parsed.backups ?? parsed.acme)) {
    throw new OperatorError('--snapshot, --salvage, --backups and --acme go with --restore <kit>.');
  }
  if (parsed.moveBackups && !parsed.backups) {
    throw new OperatorError('--move-backups goes with --backups <dir>.');
  }

  const given: Config = {};
  for (const name of SETTINGS) {
    const spellings = flags.filter((flag) => flag.name === name);
    const flag = spellings.map(({ attribute }) => parsed[attribute]).find(isDefined);
    const text = flag && FROM_FILE.includes(name) ? readValue(flag) : flag;
    const value = (text ?? spellings.map(({ variable }) => env[variable]).find(isDefined))?.trim();
    if (value) given[name] = name === 'policiesDir' ? absolute(value) : value;
  }
  const { restore, snapshot, backups, publicAddress, releasesUrl } = parsed;
  const [salvage, acme] = ['salvage' in parsed, 'acme' in parsed];
  const moveBackups = 'moveBackups' in parsed;
  const declined: SafeguardName[] = [];
  if (parsed.localBackups) declined.push('backupRepository');
  if (!parsed.heartbeat) declined.push('heartbeatUrl');
  return {
    given,
    declined,
    restore,
    snapshot,
    salvage,
    backups,
    moveBackups,
    acme,
    publicAddress,
    releasesUrl,
    prepare: 'prepare' in parsed,
  };
}
