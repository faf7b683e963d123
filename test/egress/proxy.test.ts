import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import t from 'tap';
import { dialTcp } from '../../services/platform/egress/dial.ts';
import { plain, startGuard, startSite, tunnelled } from './rig.ts';

const site = await startSite(t, async (request, response) => {
  const { url, headers } = request;
  if (url === '/moved') return response.writeHead(302, { location: 'http://10.0.0.1/' }).end();
  if (url === '/bad-status') return request.socket.end('HTTP/1.1 099 Odd\r\n\r\n');
  if (url === '/hang-up') return request.socket.destroy();
  if (url === '/cut') return response.write('half', () => request.socket.destroy());
  if (url === '/endless') return response.write('more');
  response.end(JSON.stringify({ url, headers, body: await text(request) }));
});
const FORBIDDEN = /^HTTP\/1.1 403 Forbidden address\r\n/;

t.test('a plain request and a tunnel go to the address that was checked', async (t) => {
  const { send, dialled } = await startGuard(t, site.port);
  t.match(await send(plain('http://video.example?v=A')), /^HTTP\/1.1 200 [^]*"url":"\/\?v=A"/);
  t.match(await send(tunnelled('video.example:443')), /established[^]*"url":"\/clip"/);
  t.same(dialled, ['11.0.0.1 80', '11.0.0.1 443']);
});

t.test('the site gets the host that was judged, the body and no header of the hop', async (t) => {
  const { send } = await startGuard(t, site.port);
  const answer = await send(
    'POST http://video.example/ HTTP/1.1\r\nHost: other.example\r\nProxy-Authorization: x\r\n' +
      'Connection: x-hop, content-length\r\nX-Hop: 1\r\nRange: bytes=0-\r\nContent-Length: 2\r\n\r\nhi',
  );
  t.same(JSON.parse(/\{.*\}/.exec(answer)![0]), {
    url: '/',
    headers: {
      host: 'video.example',
      range: 'bytes=0-',
      'content-length': '2',
      connection: 'close',
    },
    body: 'hi',
  });
});

t.test('nothing is dialled for a forbidden or malformed target', async (t) => {
  const { send, dialled } = await startGuard(t, site.port);
  for (const host of ['private.example', '10.0.0.1', '0xa000001', '[::ffff:a00:1]', '11.0.0.9']) {
    t.match(await send(plain(`http://${host}/`, 'Host: video.example\r\n')), FORBIDDEN, host);
    t.match(await send(tunnelled(`${host}:443`)), FORBIDDEN, host);
  }
  for (const url of ['/', 'ftp://video.example/', 'http://video.example@10.0.0.1/']) {
    t.match(await send(plain(url, 'Host: video.example\r\n')), /^HTTP\/1.1 400/, url);
  }
  t.match(await send(tunnelled('video.example')), /^HTTP\/1.1 400/);
  t.same(dialled, []);
});

t.test('a redirect is handed back, not followed', async (t) => {
  const { send, dialled } = await startGuard(t, site.port);
  t.match(await send(plain('http://video.example/moved')), /^HTTP\/1.1 302/);
  t.same(dialled, ['11.0.0.1 80']);
});

t.test('a name that turns private after its check gains nothing', async (t) => {
  const answers = [['11.0.0.1']];
  const resolve = async () => answers.shift() ?? ['127.0.0.1'];
  const { send, dialled } = await startGuard(t, site.port, { resolve });
  t.match(await send(tunnelled('rebind.example:443')), /established/);
  t.match(await send(tunnelled('rebind.example:443')), FORBIDDEN);
  t.same(dialled, ['11.0.0.1 443']);
});

t.test('an address that does not answer gives way to the next', async (t) => {
  const { send, verdicts } = await startGuard(t, site.port, {
    resolve: async () => ['11.0.0.1', '11.0.0.2'],
    dial: (host, port, signal) =>
      `${host} ${port}` === '11.0.0.2 443'
        ? dialTcp('127.0.0.1', site.port, signal)
        : Promise.reject(new Error('refused')),
  });
  await send(tunnelled('video.example:443'));
  t.match(await send(tunnelled('video.example:444')), /^HTTP\/1.1 502 Cannot connect/);
  t.same(verdicts, ['public', 'unreachable']);
});

t.test('an upstream proxy is asked for the checked address, and for no other', async (t) => {
  const upstream = await startSite(t);
  const asked: string[] = [];
  upstream.server.on('connect', ({ url, headers }, client) => {
    asked.push(`${url} ${atob(headers['proxy-authorization']!.slice('Basic '.length))}`);
    if (url!.endsWith(':444')) return client.end('HTTP/1.1 407 Who\r\n\r\n');
    client.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(connect(site.port, '127.0.0.1')).pipe(client);
  });
  const { send, dialled } = await startGuard(t, upstream.port, {
    upstreamProxy: 'http://talon:p%40ss@proxy.example:3128',
  });
  t.match(await send(plain('http://video.example/clip')), /"host":"video.example"/);
  t.match(await send(tunnelled('[2a00::1]:443')), /"url":"\/clip"/);
  t.match(await send(tunnelled('private.example:443')), FORBIDDEN);
  t.match(await send(tunnelled('video.example:444')), /^HTTP\/1.1 502 Upstream proxy failed/);
  t.same(asked, ['11.0.0.1:80 talon:p@ss', '[2a00::1]:443 talon:p@ss', '11.0.0.1:444 talon:p@ss']);
  t.same(new Set(dialled), new Set(['proxy.example 3128']));
});

t.test("a site's broken answer is never passed off as whole, and harms no other", async (t) => {
  const { send } = await startGuard(t, site.port);
  t.notMatch(await send(plain('http://video.example/bad-status')), /^HTTP\/1.1 2/);
  t.match(await send(plain('http://video.example/hang-up')), /^HTTP\/1.1 502/);
  t.notMatch(await send(plain('http://video.example/cut')), /\r\n0\r\n\r\n$/);
  t.match(await send(plain('http://video.example/')), /^HTTP\/1.1 200/);
});

t.test("when a worker hangs up, so does the guard's connection to the site", async (t) => {
  const { proxy } = await startGuard(t, site.port);
  const inner = plain('/endless', 'Host: video.example\r\n');
  for (const sent of [plain('http://video.example/endless'), tunnelled('11.0.0.1:443', inner)]) {
    const client = connect(proxy.port, '127.0.0.1');
    client.write(sent);
    const [, response] = await once(site.server, 'request');
    client.destroy();
    await t.resolves(once(response, 'close'));
  }
});

t.test('connections, idle time and headers are limited', async (t) => {
  const one = await startGuard(t, site.port, { limits: { connections: 1 } });
  const held = connect(one.proxy.port, '127.0.0.1');
  held.write(tunnelled('video.example:443', ''));
  await once(held, 'data');
  t.equal(await one.send(plain('http://video.example/')), '');
  t.same(one.verdicts, ['public', 'dropped']);
  held.destroy();

  const brief = await startGuard(t, site.port, { limits: { idleMs: 200 } });
  for (const sent of ['GET ', tunnelled('11.0.0.1:443', ''), plain('http://11.0.0.1/endless')]) {
    await t.resolves(brief.send(sent), 'an idle connection is ended');
  }

  const { send, dialled } = await startGuard(t, site.port);
  t.notMatch(await send(plain('http://11.0.0.1/', `X: ${'x'.repeat(17_000)}\r\n`)), / 200 /);
  await send(plain('http://11.0.0.1/').repeat(5));
  t.equal(dialled.length, 1, 'one request to a connection');
});
