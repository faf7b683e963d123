import { once } from 'node:events';
import { execa } from 'execa';
import { download } from '../../support/visitor.ts';
import { openOffice } from '../operator/appliance.ts';
import { containers, disturbedSince, docker } from '../operator/docker.ts';
import { IN_VPS } from '../rig/layout.ts';
import type { Step } from './step.ts';

const LISTEN = "require('net').createServer().listen(80, '0.0.0.0', () => console.log('taken'))";

export const failedStart: Step = {
  promise: 'after a failed start, `up` fails until it has started what is down',
  async run(t, { pulumi }) {
    const before = await containers();
    await docker(['rm', '--force', '--volumes', 'talon-nginx']);
    const squatter = execa('nsenter', [...IN_VPS, process.execPath, '-e', LISTEN], {
      reject: false,
    });
    t.teardown(() => void squatter.kill());
    await once(squatter.stdout, 'data');

    for (const attempt of ['the deploy', 'a second one']) {
      const { failed, all } = await pulumi.attemptUp();
      t.ok(failed && /address already in use/.test(all), `${attempt} fails on the taken port`);
    }
    squatter.kill();
    await squatter;
    await docker(['stop', 'talon-bot']);

    await pulumi.up();
    t.same(await disturbedSince(before), ['bot', 'nginx'], 'only what was down is replaced');
    const { document, url } = await (await openOffice()).linked();
    t.same(await download(url), document.bytes, 'and the bot gives links again');
  },
};
