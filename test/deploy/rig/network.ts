import { Resolver } from 'node:dns/promises';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { $ } from 'execa';
import { startDaemon } from './daemon.ts';
import {
  CA,
  CLIENT_ADDRESS,
  DOMAIN,
  INTERNET_ADDRESS,
  SITE,
  TELEGRAM,
  VPS_ADDRESS,
  VPS_NAMESPACE,
  VPS_PUBLIC_ADDRESS,
  type Layout,
} from './layout.ts';

/** Makes this network namespace the internet, and joins a second one to it as the VPS. */
export async function wireNetwork() {
  await $`ip netns add ${VPS_NAMESPACE}`;
  await $({
    input: `link set lo up
      link add wire type veth peer name eth0 netns ${VPS_NAMESPACE}
      address add ${INTERNET_ADDRESS}/24 dev wire
      address add ${CLIENT_ADDRESS}/32 dev wire
      address add ${SITE.address}/32 dev wire
      link set wire up
      route add default via ${VPS_ADDRESS}\n`,
  })`ip -batch -`;
  await $({
    input: `link set lo up
      address add ${VPS_ADDRESS}/24 dev eth0
      address add ${VPS_PUBLIC_ADDRESS}/32 dev eth0
      link set eth0 up
      route add default via ${INTERNET_ADDRESS}\n`,
  })`ip -netns ${VPS_NAMESPACE} -batch -`;
}

/** Four names, and no others. The engine passes the same server on to its containers. */
export async function startDns(layout: Layout) {
  const resolvConf = join(layout.dir, 'resolv.conf');
  await writeFile(resolvConf, `nameserver ${INTERNET_ADDRESS}\n`);
  await $`mount --bind ${resolvConf} /etc/resolv.conf`;

  const resolver = new Resolver({ timeout: 500, tries: 1 });
  resolver.setServers([INTERNET_ADDRESS]);
  await startDaemon(layout, {
    name: 'dns',
    command: [
      'dnsmasq',
      ...['--no-daemon', '--conf-file=/dev/null', '--no-resolv', '--no-hosts', '--local=/#/'],
      ...['--bind-interfaces', `--listen-address=${INTERNET_ADDRESS}`],
      `--host-record=${DOMAIN},${VPS_ADDRESS}`,
      `--host-record=${SITE.host},${SITE.address}`,
      `--host-record=${TELEGRAM.host},${CA.host},${INTERNET_ADDRESS}`,
    ],
    ready: () => resolver.resolve4(DOMAIN),
  });
}
