import { Image, RemoteImage } from '@pulumi/docker';
import type { Input, Output, Resource } from '@pulumi/pulumi';
import { packagePath } from '../../services/platform/package-path.ts';
import type { Program } from '../stack/component.ts';
import { dockerName } from './docker-placement.ts';
import type { StackSettings } from './settings.ts';

export interface ImageIds {
  /** Ids, not tags: a container then changes exactly when its image does. */
  of: Record<Program, Output<string>>;
  /** Every pull and build. No container is touched until all have succeeded. */
  resources: Resource[];
}

interface Build {
  context: string;
  args: Record<string, Input<string>>;
}

export function createImages(
  names: StackSettings['images'],
  context: string,
  platform: string,
  ytDlpVersion?: string,
): ImageIds {
  const resources: Resource[] = [];

  /** Pulls only what the engine lacks. */
  const find = (name: string, tag: string, built?: Image): Output<string> => {
    const image = new RemoteImage(`${name}-image`, {
      name: tag,
      keepLocally: true,
      ...(built && { triggers: { built: built.repoDigest } }),
    });
    resources.push(image);
    return image.imageId;
  };

  /** The provider builds again when an argument or the content of the context has changed. */
  const build = (name: string, { context, ...rest }: Build): Output<string> => {
    const tag = `${dockerName(name)}:current`;
    const built = new Image(`${name}-build`, {
      imageName: tag,
      skipPush: true,
      build: {
        context,
        dockerfile: `${context}/Dockerfile`,
        builderVersion: 'BuilderV1',
        platform,
        ...rest,
      },
    });
    return find(name, tag, built);
  };

  const postgres = find('postgres', names.postgres);
  const base =
    names.base === undefined
      ? build('base', {
          context: packagePath('infra/docker/base'),
          args: {
            NODE_IMAGE: find('node', names.node),
            ...(ytDlpVersion && { YT_DLP_VERSION: ytDlpVersion }),
          },
        })
      : find('base', names.base);
  const talon = build('application', {
    context,
    args: { BASE_IMAGE: base },
  });
  const keeper = build('keeper', {
    context: packagePath('infra/docker/keeper'),
    args: {
      APPLICATION_IMAGE: talon,
      POSTGRES_IMAGE: postgres,
      RESTIC_IMAGE: find('restic', names.restic),
    },
  });
  const of = {
    postgres,
    talon,
    keeper,
    redis: find('redis', names.redis),
    nginx: find('nginx', names.nginx),
    prometheus: find('prometheus', names.prometheus),
    alertmanager: find('alertmanager', names.alertmanager),
  };
  return { of, resources };
}
