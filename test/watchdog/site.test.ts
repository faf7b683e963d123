import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import t from 'tap';
import { openSite } from '../../services/watchdog/site.ts';

async function siteThat(t, answer: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  return openSite(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, {});
}

await t.test('an answer over the limit is refused, and its connection closed', async (t) => {
  const closed = Promise.withResolvers<void>();
  const site = await siteThat(t, (_, response) => {
    response.on('close', closed.resolve).write(Buffer.alloc(2 ** 20 + 1));
  });
  await t.rejects(site('/', {}), { name: 'OperatorError', message: /over 1 MiB/ });
  await closed.promise;
});

await t.test('an answer that breaks off is not taken for a whole one', async (t) => {
  const site = await siteThat(t, (_, response) => {
    response.writeHead(200, { 'content-length': 10 }).write('half', () => response.destroy());
  });
  await t.rejects(site('/', {}));
});
