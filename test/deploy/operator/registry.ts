import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $, execa } from 'execa';
import { waitFor } from '../../support/wait.ts';
import { IN_VPS } from '../rig/layout.ts';
import type { Site } from '../steps/step.ts';
import { docker } from './docker.ts';

/** On the VPS's loopback, where the engine asks for no certificate. */
const ADDRESS = '127.0.0.1:5000';

export const imageId = (name: string) => docker(['image', 'inspect', '--format={{.Id}}', name]);

/** Serves the stand-ins for as long as the step lasts, and names them there in the settings. */
export async function openRegistry(t, { layout, pulumi }: Site) {
  const config = join(layout.dir, 'registry.yaml');
  const storage = { filesystem: { rootdirectory: join(layout.dir, 'registry') } };
  await writeFile(config, JSON.stringify({ version: '0.1', storage, http: { addr: ADDRESS } }));
  const server = execa('nsenter', [...IN_VPS, 'docker-registry', 'serve', config], {
    stdio: 'ignore',
    reject: false,
  });
  t.teardown(async () => void (server.kill(), await server));
  await waitFor(() => $`nsenter ${IN_VPS} curl -fsm 5 http://${ADDRESS}/v2/`, 'the registry');

  const images: Record<string, string> = JSON.parse(await pulumi.run('config', 'get', 'images'));
  for (const [name, present] of Object.entries(images)) {
    images[name] = `${ADDRESS}/${name}:stable`;
    if (present !== images[name]) await docker(['tag', present, images[name]]);
    await docker(['push', images[name]]);
  }
  await pulumi.configure({ images: JSON.stringify(images) });

  return {
    images,
    /** Moves a tag in the registry, and not in the engine. Answers with the new image's id. */
    async release(name: string, step = `LABEL released=${Date.now()}`) {
      const [tag, earlier] = [images[name], await imageId(images[name])];
      await docker(['tag', earlier, 'set-aside']);
      await docker(['build', '--network=none', `--tag=${tag}`, '-'], {
        input: `FROM ${earlier}\n${step}`,
      });
      await docker(['push', tag]);
      const released = await imageId(tag);
      await docker(['tag', earlier, tag]);
      await docker(['image', 'rm', released, 'set-aside']);
      return released;
    },
  };
}
