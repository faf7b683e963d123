import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shellWord } from '../../services/platform/text/shell-word.ts';
import { ensureFile } from './files.ts';
import type { Host } from './host.ts';
import { pulumiEnvironment, pulumiProgram } from './pulumi.ts';
import type { Config } from './stack-config.ts';

const script = (...lines: string[]): string =>
  ['#!/bin/sh', "# Written by Talon's bootstrap.sh, which replaces any edit.", ...lines, ''].join(
    '\n',
  );

/** A copy, because an upgrade's `npm ci` deletes the original for a while. */
export async function installNode(host: Host): Promise<void> {
  const program = await readFile(host.nodeProgram);
  if (await ensureFile(join(host.paths.bin, 'node'), program, 0o755)) {
    host.say('==> Installed Node 24');
  }
}

/** Scripts on the PATH, not a profile: they work in any root shell, under sudo and from cron. */
export async function installCommands(host: Host, config: Config): Promise<void> {
  const { bin, checkout, apiKey, caCertificate } = host.paths;
  const environment = Object.entries(pulumiEnvironment(host));
  const pulumi = script(
    ...environment.map(([name, value]) => `export ${name}=${shellWord(value)}`),
    `export PATH=${shellWord(bin)}:"$PATH"`,
    `[ "\${1-}" = up ] || exec ${shellWord(pulumiProgram(host))} "$@"`,
    `${shellWord(pulumiProgram(host))} "$@" || exit`,
    `exec ${shellWord(join(bin, 'talon'))} kit --quiet >&2`,
  );
  const talon = script(
    "# This host's key goes to this host's own address, and to no other.",
    `if [ -z "\${TALON_URL-}" ]; then`,
    `  export TALON_URL=${shellWord(`https://${config.domain}`)}`,
    `  if [ -z "\${TALON_API_KEY-}" ] && [ -r ${shellWord(apiKey)} ]; then`,
    `    export TALON_API_KEY="$(cat ${shellWord(apiKey)})"`,
    '  fi',
    'fi',
    ...(config.caCertificate ? [`export NODE_EXTRA_CA_CERTS=${shellWord(caCertificate)}`] : []),
    `exec ${shellWord(join(bin, 'node'))} ${shellWord(join(checkout, 'dist/services/cli/main.js'))} "$@"`,
  );
  if (config.caCertificate) await ensureFile(caCertificate, config.caCertificate);
  await ensureFile(join(bin, 'pulumi'), pulumi, 0o755);
  await ensureFile(join(bin, 'talon'), talon, 0o755);
}
