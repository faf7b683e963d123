import { randomUUID } from 'node:crypto';
import { mkdtempDisposable } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { faultIn, RepositoryError } from '../../services/keeper/backup/restic-faults.ts';
import { writeResticFiles } from '../../services/keeper/backup/restic-files.ts';
import { revealHidden } from '../../services/platform/text/hidden-characters.ts';
import { stackSettings } from '../docker/settings.ts';
import type { Host } from './host.ts';
import { MINUTE_MS, must } from './runner.ts';
import type { Config } from './stack-config.ts';
import { secretsOf } from './stack-secrets.ts';

const CONTAINER = 'talon-backup-trial';
/** restic retries a destination that is down, or a missing bucket, for a quarter of an hour. */
const STEP_DEADLINE_MS = 30_000;
/** What restic, or else the runner, says at that deadline. It tells nothing of the cause. */
const GAVE_UP = /context canceled|Command timed out/;
const MAX_QUOTED = 300;

const CAUSES: Partial<Record<RepositoryError['kind'], string>> = {
  password:
    "it holds another installation's backups. Choose another folder or bucket, or bring that " +
    'installation back with --restore',
  denied: 'access was refused. Check the keys, and that they may read, write and delete there',
  untrusted: 'its TLS certificate is not trusted. For a private CA, add --ca-certificate-file',
  unreachable: 'it cannot be reached. Check its name and port, and that it is running',
  absent: 'there is no such bucket or repository. Check the address',
  full: 'it has no room left',
};

type Restic = (step: string, args: string[], input?: string) => Promise<string>;

/** restic's last complaint, without the keys or a login that it may quote. */
function lastWords(stderr: string, secrets: string[]): string {
  const lines = stderr
    .split('\n')
    .filter((line) => /fatal|error|failed|unable/i.test(line) && !GAVE_UP.test(line));
  const hidden = secrets
    .filter(Boolean)
    .reduce((line, secret) => line.replaceAll(secret, '***'), lines.at(-1) ?? '')
    .replace(/\/\/[^/\s]*@/g, '//');
  return revealHidden(hidden.trim().slice(0, MAX_QUOTED));
}

/** The keeper's own version of restic, from its image, with the keeper's own credentials. */
async function resticFor(host: Host, config: Config, filesDir: string): Promise<Restic> {
  const image = stackSettings.shape.images.parse(config.images).restic;
  if (!(await host.run(['docker', 'image', 'inspect', image])).ok) {
    await must(host.run, ['docker', 'pull', image], { timeoutMs: 15 * MINUTE_MS });
  }
  const keys = stackSettings.shape.backupEnv.parse(config.backupEnv);
  const env = {
    ...keys,
    ...(await writeResticFiles(filesDir, { caCertificate: config.caCertificate, env: keys })),
    RESTIC_REPOSITORY: config.backupRepository!,
    RESTIC_PASSWORD: secretsOf(config).resticPassword,
  };
  const command = [
    ...['docker', 'run', '--rm', '--interactive', '--init', `--name=${CONTAINER}`],
    // Docker's default network ignores the host's MTU, and the stack's own do not exist yet.
    ...[
      '--network=host',
      '--cap-drop=ALL',
      '--security-opt=no-new-privileges',
      '--log-driver=none',
    ],
    `--volume=${filesDir}:${filesDir}:ro`,
    ...Object.keys(env).map((name) => `--env=${name}`),
    ...['--entrypoint=/usr/bin/restic', image, '--no-cache'],
  ];
  return async (step, args, input) => {
    // One that outlived its deadline, or an interrupted installer, would still hold the name.
    const clear = () => host.run(['docker', 'rm', '--force', CONTAINER]);
    await clear();
    const ran = await host.run([...command, ...args], { env, input, timeoutMs: STEP_DEADLINE_MS });
    if (ran.ok) return ran.stdout;
    await clear();
    const kind = faultIn(ran.stderr)?.kind ?? (GAVE_UP.test(ran.stderr) ? 'unreachable' : 'other');
    const words = lastWords(ran.stderr, Object.values(keys));
    const cause = CAUSES[kind] ?? 'restic failed';
    const quoted = words && `. restic said: ${words}`;
    throw new RepositoryError(kind, `The destination could not be ${step}: ${cause}${quoted}`);
  };
}

async function roundTrip(restic: Restic, mayInit: boolean): Promise<string | undefined> {
  try {
    await restic('opened', ['snapshots', '--no-lock', '--latest=1']);
  } catch (error) {
    if (!(mayInit && error instanceof RepositoryError && error.kind === 'absent')) throw error;
    await restic('set up', ['init']);
  }
  // The keeper leaves a snapshot without its own tags alone, so one that is left here is harmless.
  const sample = randomUUID();
  const save = ['backup', '--json', '--host=installer', '--stdin', '--stdin-filename=trial'];
  const id = /"snapshot_id":"(\w+)"/.exec(await restic('written to', save, sample))![1]!;
  const readBack = await restic('read back', ['dump', id, '/trial']);
  await restic('cleared of the sample', ['forget', id]);
  return readBack === sample ? undefined : 'The destination gave back other data than it got';
}

/**
 * Writes a sample to the repository in `config`, reads it back and deletes it. Says what went wrong,
 * if anything. `mayInit` is for a new address only: a repository that has vanished must be missed.
 */
export async function tryBackups(
  host: Host,
  config: Config,
  { mayInit }: { mayInit: boolean },
): Promise<string | undefined> {
  await using files = await mkdtempDisposable(join(dirname(host.paths.stackConfig), 'trial-'));
  try {
    return await roundTrip(await resticFor(host, config, files.path), mayInit);
  } catch (error) {
    if (error instanceof RepositoryError) return error.message;
    throw error;
  }
}
