import { OperatorError } from '../../services/platform/operator-error.ts';
import { hasBackupsVolume } from './backups-volume.ts';
import type { Host } from './host.ts';
import { flagOf, type Options } from './options.ts';
import { readProgress, recordProgress, type Progress } from './progress.ts';
import { SAFEGUARDS, type Safeguard } from './safeguards.ts';
import type { Config } from './stack-config.ts';

const declinedSoFar = (options: Options, progress: Progress): string[] => [
  ...new Set([...(progress.declined ?? []), ...(options.declined ?? [])]),
];

/** A restore must not wait for a monitor, nor write to the repository that it is about to read. */
const isRestoring = (options: Options, progress: Progress): boolean =>
  options.restore !== undefined || progress.owedRestore !== undefined;

/**
 * Only a first install without a terminal has to decide by flag. An appliance that has never been
 * asked is upgraded all the same, and a restore takes the kit as it is.
 */
export async function choiceFaults(
  host: Host,
  options: Options,
  known: Config,
  progress: Progress,
): Promise<string[]> {
  const mustDecide =
    !host.ask &&
    !isRestoring(options, progress) &&
    !progress.welcomed &&
    !(await hasBackupsVolume(host));
  return SAFEGUARDS.flatMap(({ name, refusal: { flag } }) => {
    if (known[name] !== undefined) {
      if (!options.declined?.includes(name)) return [];
      return `${flag}: ${name} is set. Leave one out or, if it is saved, run: pulumi config rm ${name}`;
    }
    if (!mustDecide || declinedSoFar(options, progress).includes(name)) return [];
    return `${name}: not chosen. Give it with ${flagOf(name)}, or go without by adding ${flag}`;
  });
}

/** The settings that may be saved before anything is tried, so that a saved one is a tried one. */
export function withoutUntried(values: Config, options: Options, progress: Progress): Config {
  if (isRestoring(options, progress)) return values;
  const untried = SAFEGUARDS.flatMap(({ settings }) => settings);
  return Object.fromEntries(Object.entries(values).filter(([name]) => !untried.includes(name)));
}

/** Answers with nothing if the operator goes without. */
async function askAddress(
  host: Host,
  guard: Safeguard,
  saved: Config,
): Promise<string | undefined> {
  const declines = (answer: string) => answer.trim().toLowerCase() === guard.refusal.word;
  function faultOf(answer: string): string | undefined {
    if (!answer.trim()) return `type an address, or the word ${guard.refusal.word}`;
    if (!declines(answer)) return guard.typedFault(answer.trim());
    return saved[guard.name] && `one is saved. To give it up, run: pulumi config rm ${guard.name}`;
  }
  const answer = await host.ask!({
    ...guard.question,
    fault: (typed) => Promise.resolve(faultOf(typed)),
  });
  return declines(answer) ? undefined : answer.trim();
}

/** Tries what was given, then asks until something works. Answers with nothing if it is declined. */
async function settle(
  host: Host,
  guard: Safeguard,
  wanted: Config,
  saved: Config,
): Promise<Config | undefined> {
  let config = wanted;
  let address = wanted[guard.name];
  if (address === undefined) host.say('', ...guard.introduction);
  // One provider's saved keys are not shown to another while the operator can be asked.
  let lacksRest = guard.settings.some(
    (name) => name !== guard.name && wanted[name] === saved[name],
  );
  for (;;) {
    address ??= await askAddress(host, guard, saved);
    if (address === undefined) return undefined;
    const rest = host.ask && lacksRest ? await guard.askRest(host, address) : {};
    config = { ...config, ...rest, [guard.name]: address };
    host.say(guard.trying);
    const fault = await guard.tryOut(host, config, saved);
    if (fault === undefined) {
      host.say(guard.works);
      return config;
    }
    if (!host.ask) {
      throw new OperatorError(
        `${guard.name}: ${fault}.\nNothing was deployed. Mend that, and type the same command again.`,
      );
    }
    host.say(`  ${fault}.`);
    [address, lacksRest] = [undefined, true];
  }
}

/**
 * Tries each safeguard that is new, and asks for each that was never decided. `keep` saves one as
 * soon as it works, so that an interruption costs no answer twice. It needs Docker.
 */
export async function chooseSafeguards(
  host: Host,
  options: Options,
  { wanted, saved }: { wanted: Config; saved: Config },
  keep: (settings: Config) => Promise<void>,
): Promise<void> {
  const progress = await readProgress(host);
  const declined = new Set(declinedSoFar(options, progress));
  for (const guard of SAFEGUARDS) {
    const { name, settings, risk } = guard;
    const isSet = wanted[name] !== undefined;
    const isNew = settings.some((setting) => wanted[setting] !== saved[setting]);
    const isOpen = isSet ? isNew : host.ask && !declined.has(name);
    let chosen: Config | undefined = wanted;
    if (isOpen && !isRestoring(options, progress)) {
      chosen = await settle(host, guard, wanted, saved);
      if (!chosen) declined.add(name);
    }
    const entries = Object.entries(chosen ?? {}).filter(([key]) => settings.includes(key));
    if (entries.some(([key, value]) => saved[key] !== value))
      await keep(Object.fromEntries(entries));
    if (chosen?.[name] === undefined) {
      host.say(`${risk} To change that, run: ./bootstrap.sh ${flagOf(name)}`);
    } else {
      declined.delete(name);
    }
    await recordProgress(host, { declined: [...declined] });
  }
}
