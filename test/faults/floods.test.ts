import { writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { Readable } from 'node:stream';
import t from 'tap';
import { CONNECTIONS_PER_ADDRESS } from '../../infra/host/connection-limit.ts';
import { mintSecret } from '../../services/platform/secrets.ts';
import { families } from '../bench/processes.ts';
import { call } from '../support/api.ts';
import { addDocument, LARGE, tapForLink } from '../support/deliveries.ts';
import { startStack } from '../support/stack.ts';
import { claimed, download, visit } from '../support/visitor.ts';
import { waitFor } from '../support/wait.ts';
import { containerLimitMiB, limitHeaps, peakMiB } from './memory-limits.ts';
import { inWaves, Siege, UNFINISHED_HEADERS } from './siege.ts';

const stack = await startStack(t, { paced: true, env: limitHeaps });
const { nginx, issuer, bot, office } = stack.pids;
const exposed = { nginx, issuer, bot, office };
const stranger = (number: number, addresses: number) => `127.0.20.${1 + (number % addresses)}`;

// The start strips types from the sources, which an image has done beforehand.
for (const { pid } of families(exposed).flatMap(({ members }) => members)) {
  writeFileSync(`/proc/${pid}/clear_refs`, '5');
}

async function newLink(size: number) {
  const { code, chat } = await stack.boundClient();
  const document = await addDocument(stack, code, size);
  return { document, ...(await tapForLink(chat, `doc:${document.id}`)) };
}

/** One download spans the trouble. A new client goes all the way whenever `newcomer` is called. */
function withstands(name: string, trouble: (t, newcomer: () => Promise<void>) => Promise<void>) {
  return t.test(`${name} stop no download`, async (t) => {
    const running = await newLink(LARGE);
    const reply = await (await visit(await claimed(running.url))).read(1_000_000);
    await trouble(t, async () => {
      const { url, document } = await newLink(2_000_000);
      t.ok((await download(url)).equals(document.bytes), 'a new client is served');
    });
    t.ok((await reply.bytes()).equals(running.document.bytes), 'the running download ends whole');
    t.same(await running.document.events('interrupted'), []);
  });
}

const nginxStatus = async () => (await call(`${stack.monitoringUrl('nginx')}/status`)).body;
const nginxHas = (state: string, count: number) =>
  waitFor(
    async () => Number(new RegExp(`${state}: (\\d+)`).exec(await nginxStatus())[1]) >= count,
    `${count} connections in nginx's state ${state}`,
  );

await withstands('silent connections and unfinished headers', async (_t, newcomer) => {
  using siege = new Siege(stack.publicUrl);
  // `limit_conn` sees none of these. The host's firewall lets one address have so many.
  await inWaves(CONNECTIONS_PER_ADDRESS, (number) =>
    Promise.all([
      siege.say('127.0.20.1', UNFINISHED_HEADERS),
      siege.say(`127.0.20.${2 + (number % 2)}`, ''),
      siege.say('127.0.20.4', 'GET /d/'),
    ]),
  );
  await nginxHas('Active connections', 3 * CONNECTIONS_PER_ADDRESS);
  await newcomer();
});

await withstands('bodies that never end', async (_t, newcomer) => {
  using siege = new Siege(stack.publicUrl);
  await inWaves(1_000, (number) => {
    const head = `POST /d/${mintSecret()} HTTP/1.1\r\nHost: talon\r\nContent-Length: 16000\r\n\r\n`;
    return siege.say(stranger(number, 4), head + 'x'.repeat(15_000));
  });
  await nginxHas('Writing', 500);
  await newcomer();
});

/** The status, or 0 if the connection was closed on the body before an answer could be read. */
function ask(agent: Agent, path: string, options: object, body?: Readable) {
  return new Promise<number>((resolve) => {
    const signal = AbortSignal.timeout(120_000);
    const sent = request(stack.publicUrl + path, { agent, signal, ...options }, (answer) => {
      answer.resume().on('close', () => {
        resolve(answer.statusCode);
        if (body) sent.destroy();
      });
    });
    sent.on('error', () => resolve(signal.aborted ? -1 : 0));
    if (body) body.pipe(sent);
    else sent.end();
  });
}

await withstands('floods of guesses', async (t, newcomer) => {
  const agent = new Agent({ keepAlive: true });
  t.teardown(() => agent.destroy());
  const guesses = [
    () => [`/d/${mintSecret()}`, {}],
    () => [`/d/${mintSecret()}`, { method: 'POST' }],
    () => [`/f/${mintSecret()}/act.pdf`, {}],
    () => ['/api/v1/clients', { headers: { authorization: `Bearer ${mintSecret()}` } }],
    () => [
      '/telegram/webhook',
      { method: 'POST', headers: { 'x-telegram-bot-api-secret-token': mintSecret() } },
    ],
  ] as (() => [string, object])[];
  const flood = inWaves(3_000, (number) => {
    const [path, options] = guesses[number % guesses.length]();
    return ask(agent, path, { ...options, localAddress: stranger(number, 3) });
  });
  await newcomer();
  const statuses = new Set(await flood);
  t.ok(statuses.has(401) && statuses.has(404), 'guesses reached the services');
  t.same([...statuses.difference(new Set([401, 404, 429, 503]))], [], 'all were refused');
});

await withstands('oversized bodies', async (t, newcomer) => {
  const block = Buffer.alloc(64 * 1024, ' ');
  const json = { 'content-type': 'application/json' };
  const form = { 'content-type': 'application/x-www-form-urlencoded', origin: stack.publicUrl };
  const targets: [string, object][] = [
    [`/d/${mintSecret()}`, form],
    ['/telegram/webhook', { ...json, 'x-telegram-bot-api-secret-token': stack.webhookSecret }],
    ['/api/v1/clients', { ...json, authorization: `Bearer ${stack.apiKey}` }],
    ['/api/v1/clients/none/documents?name=act.pdf', {}],
    [`/console/sign-in/${mintSecret()}`, form],
  ];
  // Of 32 MiB each, so that a service that kept only a few would pass its limit.
  const flood = inWaves(targets.length * 10, (number) => {
    const [path, headers] = targets[number % targets.length];
    const declared = number % 2 === 0 && { 'content-length': 512 * block.length };
    const options = {
      method: 'POST',
      headers: { ...headers, ...declared },
      localAddress: stranger(number, 3),
    };
    return ask(new Agent(), path, options, Readable.from(Array(512).fill(block)));
  });
  await newcomer();
  const statuses = new Set(await flood);
  t.ok(statuses.has(413));
  t.same(
    [...statuses].filter((status) => status !== 0 && (status < 400 || status > 499)),
    [],
    'all were refused',
  );
});

t.test("through all that, no service died or outgrew its container's memory", async (t) => {
  t.match(stack.pids, exposed);
  for (const [name, pid] of Object.entries(exposed)) {
    const [peak, limit] = [peakMiB(pid), containerLimitMiB(stack.component(name))];
    t.ok(peak < limit, `${name}: ${peak} MiB of ${limit}`);
  }
});
