import { Image } from '@pulumi/docker';
import type { Input, Resource } from '@pulumi/pulumi';
import { packagePath } from '../../services/platform/package-path.ts';
import type { Program } from '../stack/component.ts';
import { dockerName } from './docker-placement.ts';
import type { Engine } from './engine.ts';
import { requireSameMajorVersion } from './postgres-version.ts';
import type { StackSettings } from './settings.ts';

export interface ImageIds {
  /** Ids, not tags: a container then changes exactly when its image does. */
  of: Partial<Record<Program, Input<string>>>;
  /** Every build. No container is touched until all have succeeded. */
  resources: Resource[];
}

export interface Builder {
  engine: Engine;
  /** The folder to build the application image from. */
  context: string;
  platform: string;
  buildsOnPreview: boolean;
}

/** Pulls what `programs` need, and only then declares the builds. */
export async function createImages(
  { images: names, ytDlpVersion }: Pick<StackSettings, 'images' | 'ytDlpVersion'>,
  programs: Set<Program>,
  { engine, context, platform, buildsOnPreview }: Builder,
): Promise<ImageIds> {
  const postgres = await engine.imageId(names.postgres);
  if (programs.has('postgres')) await requireSameMajorVersion(engine, names.postgres, postgres);
  const of: ImageIds['of'] = { postgres };
  for (const program of ['redis', 'nginx', 'prometheus', 'alertmanager'] as const) {
    if (programs.has(program)) of[program] = await engine.imageId(names[program]);
  }
  const restic = await engine.imageId(names.restic);
  const foundation = await engine.imageId(names.base ?? names.node);

  const resources: Resource[] = [];
  /** The provider builds again when an argument or the content of the context has changed. */
  const build = async (name: string, context: string, args: Record<string, Input<string>>) => {
    const image = new Image(`${name}-build`, {
      imageName: await engine.buildName(dockerName(name)),
      skipPush: true,
      buildOnPreview: buildsOnPreview,
      build: {
        context,
        dockerfile: `${context}/Dockerfile`,
        builderVersion: 'BuilderV1',
        platform,
        args,
      },
    });
    resources.push(image);
    // For an image that is not pushed, this is its id.
    return image.repoDigest;
  };

  const base =
    names.base === undefined
      ? await build('base', packagePath('infra/docker/base'), {
          NODE_IMAGE: foundation,
          ...(ytDlpVersion && { YT_DLP_VERSION: ytDlpVersion }),
        })
      : foundation;
  of.talon = await build('application', context, { BASE_IMAGE: base });
  of.keeper = await build('keeper', packagePath('infra/docker/keeper'), {
    APPLICATION_IMAGE: of.talon,
    POSTGRES_IMAGE: postgres,
    RESTIC_IMAGE: restic,
  });
  return { of, resources };
}
