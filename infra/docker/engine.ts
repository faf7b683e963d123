import { execa } from 'execa';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { USERS } from '../stack/component.ts';
import {
  containerRuns,
  LIST_CONTAINERS,
  parseContainers,
  type ContainerRuns,
} from './container-runs.ts';
import { dockerName, volumeDir } from './docker-placement.ts';

const ANSWER_DEADLINE_MS = 60_000;
const PULL_DEADLINE_MS = 30 * 60_000;

/** What Docker has now. Pulumi's state knows only what the last deploy left. */
export interface Engine {
  runs(): Promise<ContainerRuns>;
  /** The id that a name such as `nginx:1.30` stands for. Pulls an image that the engine lacks. */
  imageId(name: string): Promise<string>;
  /** The name to build an image of Talon's own under, such as `talon-keeper:1767225600000`. */
  buildName(repository: string): Promise<string>;
  /** The major versions of the data in Postgres's volume, if it has any, and of an image. */
  postgresVersions(imageId: string): Promise<{ data: number; image: number } | undefined>;
}

/** With `pullsAgain`, an image that came from a registry is pulled even if the engine has it. */
export function openEngine(dockerHost: string | undefined, pullsAgain: boolean): Engine {
  const env = dockerHost ? { DOCKER_HOST: dockerHost } : {};
  const attempt = (words: string[], timeout = ANSWER_DEADLINE_MS) =>
    execa('docker', words, { env, timeout, reject: false });
  async function docker(...words: string[]): Promise<string> {
    const { failed, stdout, stderr, shortMessage } = await attempt(words);
    if (!failed) return stdout;
    throw new OperatorError(
      `docker ${words[0]} failed: ${stderr || shortMessage}\n` +
        'Check the engine with: systemctl status docker',
    );
  }

  async function pull(name: string): Promise<void> {
    const { failed, stderr, shortMessage } = await attempt(['pull', '-q', name], PULL_DEADLINE_MS);
    if (!failed) return;
    throw new OperatorError(
      `The image ${name} cannot be pulled, so nothing was changed: ${stderr || shortMessage}\n` +
        'Try again later, or name a mirror: see docs/settings.md#images.',
    );
  }

  return {
    runs: async () => containerRuns(parseContainers(await docker(...LIST_CONTAINERS)), Date.now()),

    async imageId(name) {
      const digests = await attempt(['image', 'inspect', '--format={{len .RepoDigests}}', name]);
      // One that was built on this host has no digest, and a registry's namesake is a stranger's.
      if (digests.failed || (pullsAgain && digests.stdout !== '0')) await pull(name);
      return docker('image', 'inspect', '--format={{.Id}}', name);
    },

    // The provider builds only when an input changes. So once an image is pruned, its tag changes.
    async buildName(repository) {
      const tags = await docker('image', 'ls', '--format={{.Tag}}', repository);
      const [kept] = tags.split('\n').filter((tag) => /^\w/.test(tag));
      return `${repository}:${kept ?? Date.now()}`;
    },

    async postgresVersions(imageId) {
      const [volume, dir] = [dockerName('postgres'), volumeDir('postgres')];
      // Mounting it would make it, and the installer takes the volume for a sign of data.
      if (!(await docker('volume', 'ls', '--quiet')).split('\n').includes(volume)) return undefined;
      const file = `${dir}/cluster/PG_VERSION`;
      const said = await docker(
        ...['run', '--rm', '--network=none', '--cap-drop=ALL', `--user=${USERS.database}`],
        ...[`--volume=${volume}:${dir}:ro`, '--entrypoint=sh', imageId, '-c'],
        `if [ -s ${file} ]; then cat ${file} && postgres --version; fi`,
      );
      const [, data, image] = /^(\d+)\n\D*(\d+)/.exec(said) ?? [];
      return data === undefined ? undefined : { data: Number(data), image: Number(image) };
    },
  };
}
