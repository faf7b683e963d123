import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { $, execa } from 'execa';
import type { Test } from 'tap';
import { waitFor } from '../../support/wait.ts';
import { containers, docker, inside, logsOf, WORKERS } from '../operator/docker.ts';
import { DOMAIN, INTERNET_ADDRESS, IN_VPS, SITE, SITE_URL } from '../rig/layout.ts';
import { TELEGRAM, VPS_PUBLIC_ADDRESS } from '../rig/layout.ts';
import { spoolsAreApart } from './separation.ts';
import type { Step } from './step.ts';

const HOST_PORT = 7000;

async function thoseThatAccept(targets: string[]) {
  const [{ connect }, { once }] = [await import('node:net'), await import('node:events')];
  const answers = await Promise.allSettled(
    targets.map((target) => {
      const [host, port] = target.split(':');
      const socket = connect(Number(port), host);
      const signal = AbortSignal.timeout(10_000);
      return once(socket, 'connect', { signal }).finally(() => socket.destroy());
    }),
  );
  return targets.filter((_, at) => answers[at].status === 'fulfilled');
}

async function resolves(name: string) {
  const { lookup } = await import('node:dns/promises');
  return (await lookup(name).catch(() => undefined)) !== undefined;
}

async function statusesThroughGuard(urls: string[]) {
  const [{ get }, { once }] = [await import('node:http'), await import('node:events')];
  return Promise.all(
    urls.map(async (path) => {
      const [answer] = await once(get({ host: 'talon-egress', port: 8080, path }), 'response');
      return answer.resume().statusCode;
    }),
  );
}

/** A server on every address of the VPS itself, as sshd is. Answers where it can be found. */
async function listenOnHost(t: Test) {
  const script = `net.createServer((s) => s.destroy()).listen(${HOST_PORT}, () => console.log())`;
  const server = execa('nsenter', [...IN_VPS, process.execPath, '-e', script], { reject: false });
  t.teardown(() => void server.kill());
  await once(server.stdout, 'data');
  const links = JSON.parse((await $`nsenter ${IN_VPS} ip -json -4 address`).stdout);
  return links
    .filter(({ ifname }) => ifname !== 'lo')
    .flatMap(({ addr_info }) => addr_info.map(({ local }) => `${local}:${HOST_PORT}`));
}

export const workers: Step = {
  promise:
    'three workers run apart, and reach nothing but Redis and, through the guard, the outside',
  async run(t) {
    const all = await containers();
    const addressesOf = (name: string, port: number) =>
      Object.values<any>(all[name].NetworkSettings.Networks).map((n) => `${n.IPAddress}:${port}`);
    const query = 'http://127.0.0.1:9090/api/v1/query?query=talon_worker_spool_bytes';
    const scraped = await waitFor(async () => {
      const { data } = JSON.parse(
        await docker(['exec', 'talon-prometheus', 'wget', '-qO-', query]),
      );
      return data.result.length >= 3 && data.result.map(({ metric }) => metric.instance).sort();
    }, 'the workers to be scraped');
    t.same(scraped, WORKERS, 'Prometheus has the metrics of each worker');

    const { IPAddress, Gateway } = all.worker.NetworkSettings.Networks['talon-workers'];
    const outside = [`${SITE.address}:${SITE.port}`, `${INTERNET_ADDRESS}:${TELEGRAM.port}`];
    const [host, postgres] = [await listenOnHost(t), addressesOf('postgres', 5432)];
    const watchers = [...addressesOf('prometheus', 9090), ...addressesOf('alertmanager', 9093)];
    const closed = [...outside, ...host, ...postgres, ...watchers, ...addressesOf('bot', 9464)];
    const gateway = `${Gateway || IPAddress.replace(/\d+$/, '1')}:${HOST_PORT}`;
    const open = ['talon-redis:6379', 'talon-egress:8080'];
    t.same(
      await inside('worker', thoseThatAccept, [...closed, gateway, ...open]),
      open,
      'a worker reaches neither Postgres, the host, monitoring nor the outside',
    );
    const fromBot = await inside('bot', thoseThatAccept, [
      ...closed,
      ...addressesOf('egress', 8080),
    ]);
    for (const [name, targets] of Object.entries({ outside, host, postgres, watchers })) {
      t.ok(
        targets.some((target: string) => fromBot.includes(target)),
        `the bot does reach: ${name}`,
      );
    }
    t.same(
      fromBot.filter((target) => target.endsWith(':8080')),
      [],
      'but not the proxy',
    );
    t.notOk(await inside('worker', resolves, SITE.host), 'a worker resolves no outside name');
    const ipv6 = await readFile(`/proc/${all.worker.State.Pid}/net/if_inet6`, 'utf8').catch(
      () => '',
    );
    t.notMatch(ipv6, 'eth', "and has no IPv6, by which to reach the host's end of the bridge");

    const forbidden = [DOMAIN, `${VPS_PUBLIC_ADDRESS}:${HOST_PORT}`, ...postgres, ...watchers];
    const urls = [`${SITE_URL}/article`, ...forbidden.map((each) => `http://${each}/`)];
    t.same(
      await inside('worker', statusesThroughGuard, urls),
      [200, ...forbidden.map(() => 403)],
      "the guard passes the outside host, and refuses the appliance and the host's own address",
    );
    t.notMatch(await logsOf('egress'), DOMAIN, 'its log names no target');

    await spoolsAreApart(t);
  },
};
