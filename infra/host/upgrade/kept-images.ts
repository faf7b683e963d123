import { dockerName } from '../../docker/docker-placement.ts';
import { stackSettings } from '../../docker/settings.ts';
import type { Host } from '../host.ts';
import { must } from '../runner.ts';
import type { Config } from '../stack-config.ts';
import type { Journal } from './journal.ts';

type Images = Journal['earlier']['images'];

/** Talon's own images, by a container that runs each. They are also the cache of the next build. */
const OWN = ['office', 'keeper'];

export const keptImage = (name: string): string => `${dockerName('earlier')}:${name}`;

async function findImage({ run }: Host, name: string, tag?: string): Promise<string | undefined> {
  // What runs comes first, since somebody may have pulled the tag by hand.
  const used = await run(['docker', 'container', 'inspect', '-f', '{{.Image}}', dockerName(name)]);
  if (used.ok) return used.stdout;
  if (tag === undefined) return undefined;
  const tagged = await run(['docker', 'image', 'inspect', '-f', '{{.Id}}', tag]);
  return tagged.ok ? tagged.stdout : undefined;
}

/** Gives each image in use a second tag, because a pull moves its own. */
export async function keepImages(host: Host, pins: Config): Promise<Images> {
  const tags: Record<string, string | undefined> = stackSettings.shape.images.parse(pins.images);
  const kept: Images = {};
  for (const name of [...Object.keys(tags), ...OWN]) {
    const [id, tag] = [await findImage(host, name, tags[name]), tags[name]];
    if (id === undefined) continue;
    await must(host.run, ['docker', 'tag', id, keptImage(name)], { advice: '' });
    kept[name] = { id, tag };
  }
  return kept;
}

export async function restoreImages({ run, say }: Host, images: Images): Promise<void> {
  for (const { id, tag } of Object.values(images)) {
    // A name with a digest cannot have moved.
    if (tag === undefined || tag.includes('@')) continue;
    const { ok } = await run(['docker', 'tag', id, tag]);
    if (!ok) say(`The earlier ${tag} has been removed from this host, so the new one stays.`);
  }
}

/** Docker then deletes each image that has no other tag and no container. */
export async function releaseImages({ run }: Host, images: Images): Promise<void> {
  // Talon's own come last, and hold on to the images that they were built from.
  for (const [name, { id }] of Object.entries(images).reverse()) {
    await run(['docker', 'image', 'rm', keptImage(name)]);
    // A pulled one is still held by its digest.
    const tags = await run(['docker', 'image', 'inspect', '-f', '{{len .RepoTags}}', id]);
    if (tags.stdout === '0') await run(['docker', 'image', 'rm', id]);
  }
}
