import { appendFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { $, execa } from 'execa';
import { waitFor } from '../../support/wait.ts';
import { VPS_ADDRESS, type Layout } from '../rig/layout.ts';

/** Not the usual one, so that a firewall which guessed it would lock the test out. */
export const SSH_PORT = 2222;
const DEADLINE_MS = 2_400_000;

/** The operator's way to a host, and the test's only one. All that is shown goes to a log. */
export async function openSsh(layout: Layout, name: string) {
  const [key, config] = ['key', 'ssh'].map((kind) => join(layout.dir, `${name}.${kind}`));
  await $`ssh-keygen -q -t ed25519 -N ${''} -f ${key}`;
  const settings = {
    HostName: VPS_ADDRESS,
    Port: SSH_PORT,
    User: 'root',
    IdentityFile: key,
    UserKnownHostsFile: `${key}.known`,
    StrictHostKeyChecking: 'accept-new',
    BatchMode: 'yes',
    ConnectTimeout: 60,
    ServerAliveInterval: 30,
    LogLevel: 'error',
  };
  const lines = Object.entries(settings).map((pair) => `${pair.join(' ')}\n`);
  await writeFile(config, lines.join(''));

  const log = (text: string) => appendFileSync(join(layout.logsDir, `${name}.log`), text);
  function start(command: string, ...flags: string[]) {
    log(`\n[${new Date().toISOString()}] # ${command}\n`);
    const ssh = execa('ssh', ['-F', config, ...flags, name, command], {
      env: { TERM: 'xterm' },
      all: true,
      reject: false,
      timeout: DEADLINE_MS,
    });
    let shown = '';
    ssh.all.on('data', (chunk: Buffer) => (log(String(chunk)), (shown += String(chunk))));
    const screen = () => stripVTControlCharacters(shown).replaceAll('\r', '');
    const ended = ssh.then(({ failed }) => ({ failed, text: screen().trim() }));
    async function succeeded() {
      const { failed, text } = await ended;
      if (failed) throw new Error(`On ${name}, this failed: ${command}\n${text.slice(-4_000)}`);
      return text;
    }
    return { ssh, screen, ended, succeeded };
  }

  return {
    publicKey: await readFile(`${key}.pub`, 'utf8'),
    /** What to type in the rig for a shell on the host. */
    login: `ssh -F ${config} ${name}`,
    /** With no terminal. It never throws for an exit code. */
    attempt: (command: string) => start(command, '-n').ended,
    run: (command: string) => start(command, '-n').succeeded(),
    fetch: (path: string, to: string) => $`scp -F ${config} -r ${name}:${path} ${to}`,
    put: (path: string, to: string) => $`scp -F ${config} -r ${path} ${name}:${to}`,
    /** At a terminal. */
    type(command: string) {
      const { ssh, screen, ended, succeeded } = start(`stty cols 200 rows 50; ${command}`, '-tt');
      let [read, hasEnded] = [0, false];
      void ended.then(() => (hasEnded = true));
      /** Waits for something that the screen had not shown by the last answer. */
      async function sees(pattern: RegExp) {
        const find = () => pattern.exec(screen().slice(read));
        await waitFor(() => find() ?? hasEnded, String(pattern), DEADLINE_MS);
        const found = find();
        if (!found) throw new Error(`It ended before ${pattern}:\n${screen().slice(-4_000)}`);
        return found;
      }
      async function answer(question: RegExp, text: string) {
        await sees(question);
        read = screen().length;
        ssh.stdin.write(`${text}\r`);
      }
      return { sees, answer, succeeded };
    },
  };
}
