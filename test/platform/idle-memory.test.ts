import { execa } from 'execa';
import t from 'tap';
import { packagePath } from '../../services/platform/package-path.ts';
import { startDatabase } from '../support/postgres.ts';

const service = (name: string) => packagePath(`services/platform/service/${name}.ts`);

async function printedBy(script: string) {
  const flags = ['--expose-gc', `--require=${service('preload')}`, '--input-type=module'];
  const { stdout } = await execa(process.execPath, flags, {
    input: script,
    cwd: packagePath(),
    timeout: 60_000,
  });
  return JSON.parse(stdout);
}

t.test('the preload keeps unused code out, and the libraries still work', async (t) => {
  const found = await printedBy(`
    import 'node:http';
    import 'grammy';
    import { createRequire } from 'node:module';
    import { z } from 'zod';
    const files = Object.keys(createRequire(import.meta.url).cache);
    console.log(JSON.stringify({
      hasFetch: process.moduleLoadList.some((name) => name.includes('undici')),
      hasUrlTables: files.some((file) => file.includes('/tr46/')),
      locales: Object.keys(z.locales),
      message: z.string().safeParse(1).error.issues[0].message,
    }));
  `);
  t.strictSame(found, {
    hasFetch: false,
    hasUrlTables: false,
    locales: [],
    message: 'Invalid input: expected string, received number',
  });
});

t.test('after a burst, a service that polls goes on with one connection', async (t) => {
  const { urlAs } = await startDatabase(t);
  const found = await printedBy(`
    import { sql } from 'slonik';
    import { connectPostgres } from '${packagePath('services/platform/postgres/database.ts')}';
    const pool = await connectPostgres({ url: '${urlAs('talon_bot')}', poolSize: 3 });
    const ask = () => pool.oneFirst(sql.unsafe\`select pg_backend_pid() from pg_sleep(0.01)\`);
    const inBurst = new Set(await Promise.all([ask(), ask(), ask()]));
    const afterwards = new Set([await ask(), await ask(), await ask()]);
    console.log(JSON.stringify({ isBurst: inBurst.size > 1, afterwards: afterwards.size }));
    await pool.end();
  `);
  t.strictSame(found, { isBurst: true, afterwards: 1 });
});

t.test('the parameters of finished queries do not wait for a full collection', async (t) => {
  const { urlAs } = await startDatabase(t);
  const { keptBytes } = await printedBy(`
    import { getHeapStatistics } from 'node:v8';
    import { sql } from 'slonik';
    import { connectPostgres } from '${packagePath('services/platform/postgres/database.ts')}';
    const pool = await connectPostgres({ url: '${urlAs('talon_bot')}', poolSize: 1 });
    const ask = () => pool.any(sql.unsafe\`select \${Buffer.alloc(25_000).toString('hex')}::text\`);
    await ask();
    gc();
    const before = getHeapStatistics().used_heap_size;
    for (let count = 0; count < 40; count++) await ask();
    gc({ type: 'minor' });
    console.log(JSON.stringify({ keptBytes: getHeapStatistics().used_heap_size - before }));
    await pool.end();
  `);
  t.ok(keptBytes < 1_500_000, `${keptBytes} of the 4 MB that went there and back`);
});

t.test(
  'garbage is collected once the service is idle, and not in a lull or while busy',
  async (t) => {
    const found = await printedBy(`
    import { setTimeout as sleep } from 'node:timers/promises';
    import { idleMemoryChore } from '${service('idle-memory')}';
    let collections = 0;
    const { gc } = globalThis;
    globalThis.gc = (options) => (collections++, gc(options));
    await sleep(1);
    const { run } = idleMemoryChore();
    for (const from = process.cpuUsage(); process.cpuUsage(from).user < 200_000; );
    await run();
    const whileBusy = collections;
    for (let look = 0; look < 2; look++) await sleep(200).then(run);
    const inLull = collections;
    while (collections === 0) await sleep(50).then(run);
    console.log(JSON.stringify({ whileBusy, inLull }));
  `);
    t.strictSame(found, { whileBusy: 0, inLull: 0 });
  },
);
