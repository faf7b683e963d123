import { once } from 'node:events';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import t from 'tap';
import { saveFile } from '../../services/cli/save-file.ts';
import { heldBy, temporaryDir } from '../support/lifetime.ts';
import { freshTalonWith } from './run-talon.ts';

const root = await temporaryDir(heldBy(t));
const ANSWER = JSON.stringify({ code: 'x', name: 'X', timeZone: 'UTC', documents: [], next: null });

/** An office that stops halfway through whatever is being saved, until the test says how it ends. */
const office = createServer(({ method, url }, response) => {
  if (method === 'GET' && !url.includes('limit=1000')) return void response.end(ANSWER);
  response.write(ANSWER.slice(0, 10), () => office.emit('halfway', response));
});
await once(office.listen(0, '127.0.0.1'), 'listening');
t.teardown(() => office.close().closeAllConnections());
const env = {
  TALON_URL: `http://127.0.0.1:${(office.address() as AddressInfo).port}`,
  TALON_API_KEY: 'key',
};

for (const command of ['client export x out', 'board --export out']) {
  await t.test(`talon ${command} leaves a whole file or none`, async (t) => {
    const dir = join(root, command);
    await mkdir(dir);
    const start = () => freshTalonWith(env, dir)(...command.split(' '));
    async function run(
      end: (response: ServerResponse, talon: ReturnType<typeof start>) => unknown,
    ) {
      const talon = start();
      const [response] = await once(office, 'halfway');
      await end(response, talon);
      const { exitCode, signal } = await talon;
      return [signal ?? exitCode, await readdir(dir)];
    }
    t.same(await run((_, talon) => talon.kill('SIGINT')), ['SIGINT', []]);
    t.same(await run((response) => response.destroy()), [1, []]);
    t.same(await run((response) => response.end(ANSWER.slice(10))), [0, ['out']]);
    t.match(await start(), { exitCode: 1, stderr: /out exists already/ });
  });
}

await t.test(
  'a file that appears meanwhile stays, and so does one whose update fails',
  async (t) => {
    const path = join(root, 'answers.txt');
    const late = saveFile(path, async (write) => {
      await write('ours');
      await writeFile(path, 'theirs', { mode: 0o600 });
    });
    await t.rejects(late, /exists already/);
    const failing = saveFile(
      path,
      (write) => write('half').then(() => Promise.reject(new Error('cut'))),
      { replaces: true },
    );
    await t.rejects(failing, /cut/);
    t.equal(await readFile(path, 'utf8'), 'theirs');
    await saveFile(path, (write) => write('whole'), { replaces: true });
    t.same([await readFile(path, 'utf8'), (await stat(path)).mode & 0o777], ['whole', 0o600]);
  },
);
