import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { $ } from 'execa';
import { call } from '../../support/api.ts';
import { containers, linesOf, logsOf } from '../operator/docker.ts';
import { ALERT_BOT, BOT, DOMAIN, IN_VPS, PUBLIC_URL, VPS_ADDRESS } from '../rig/layout.ts';
import { socketsAreApart } from './separation.ts';
import type { Step } from './step.ts';

async function accepts(host: string, port: number) {
  const socket = connect({ host, port });
  const connected = once(socket, 'connect', { signal: AbortSignal.timeout(3_000) });
  return connected
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

async function listeningPorts(namespace: string[]) {
  const { stdout } = await $`nsenter ${namespace} ss --no-header --listening --tcp --numeric`;
  return linesOf(stdout).map((line) => Number(/:(\d+)\s/.exec(line)![1]));
}

/** Of every port that anything on the VPS listens on, those that answer from outside. */
async function reachable(running: [string, any][]) {
  const onHost = new Set(await listeningPorts(IN_VPS));
  const targets: { name: string; host: string; port: number }[] = [];
  for (const [name, { State, NetworkSettings }] of running) {
    const ports = await listeningPorts([`--target=${State.Pid}`, '--net']);
    const published = Object.entries<any>(NetworkSettings.Ports).filter(([, to]) => to);
    for (const [, bindings] of published) onHost.add(Number(bindings[0].HostPort));
    for (const port of ports) onHost.add(port);
    // A neighbour of the VPS can route to a container's own address, as this client does.
    const unpublished = ports.filter((port) => !published.some(([key]) => key === `${port}/tcp`));
    for (const { IPAddress: host } of Object.values<any>(NetworkSettings.Networks)) {
      if (host) targets.push(...unpublished.map((port) => ({ name, host, port })));
    }
  }
  targets.push(...[...onHost].map((port) => ({ name: 'vps', host: VPS_ADDRESS, port })));
  const answers = await Promise.all(targets.map(({ host, port }) => accepts(host, port)));
  return targets.filter((_, at) => answers[at]).map(({ name, port }) => `${name}:${port}`);
}

const stringsIn = (value: any): string[] =>
  typeof value === 'string' ? [value] : Object.values(value).flatMap(stringsIn);

export const exposure: Step = {
  promise:
    'only 80 and 443 answer, nothing runs as root, each socket is its own, and no secret is shown',
  async run(t, { pulumi, layout }) {
    const all = Object.entries(await containers());
    const running = all.filter(([, { State }]) => State.Running);
    t.same((await reachable(running)).sort(), ['vps:443', 'vps:80'], 'the open ports');
    const plain = await call(`http://${DOMAIN}/`, { redirect: 'manual' });
    t.equal(plain.headers.get('location'), `${PUBLIC_URL}/`, 'plain HTTP leads to HTTPS');

    for (const [name, { State }] of running) {
      const status = await readFile(`/proc/${State.Pid}/status`, 'utf8');
      const unprivileged = /^Uid:\s+[1-9].*^CapBnd:\s+0+$.*^NoNewPrivs:\s+1$/ms;
      t.match(status, unprivileged, `${name} has no privilege, and can gain none`);
    }

    await socketsAreApart(t);

    const secrets = [BOT.token, ALERT_BOT.token, ...stringsIn(await pulumi.generatedSecrets())];
    // A preview of an empty stack shows every input of every resource.
    await pulumi.run('stack', 'init', 'empty', '--no-select', '--copy-config-from=production');
    const shown = {
      'a preview': await pulumi.run('preview', '--diff', '--stack=empty'),
      'the outputs': await pulumi.run('stack', 'output', '--json'),
      'the state': await pulumi.run('stack', 'export'),
      'the config file': await readFile(`${layout.checkoutDir}/Pulumi.production.yaml`, 'utf8'),
      'the logs': (await Promise.all(all.map(([name]) => logsOf(name)))).join('\n'),
      'the process list': (await $`ps -ww -eo args`).stdout,
    };
    await pulumi.run('stack', 'rm', 'empty', '--yes');
    await pulumi.init();
    t.match(shown['a preview'], /talon-postgres/, 'the preview shows the containers');
    for (const [place, text] of Object.entries(shown)) {
      t.same(
        secrets.filter((secret) => text.includes(secret)),
        [],
        `no secret in ${place}`,
      );
    }
  },
};
