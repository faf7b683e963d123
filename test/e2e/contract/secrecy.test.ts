import { readdir, readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { execa } from 'execa';
import t from 'tap';
import { call, postJson } from '../../support/api.ts';
import { LARGE, tapForLink } from '../../support/deliveries.ts';
import { addParcel } from '../../support/parcels.ts';
import { startStack } from '../../support/stack.ts';
import { claimed, page, postClaim, visit } from '../../support/visitor.ts';
import { waitFor } from '../../support/wait.ts';

const stack = await startStack(t, { paced: true });
const { publicUrl, simulatorUrl } = stack;
const secrets = new Map([
  [stack.apiKey, 'the API key'],
  [stack.botToken.split(':')[1], 'the bot token'],
  [stack.webhookSecret, 'the webhook secret'],
  [stack.secrets.documentKey, 'the document key'],
]);
const metrics: string[] = [];
const scrape = async () => {
  for (const name of ['issuer', 'bot', 'office', 'simulator'])
    metrics.push(await stack.metrics(name));
};

function raw(request: string) {
  const socket = connect(Number(new URL(publicUrl).port), '127.0.0.1');
  socket.write(request);
  return text(socket).catch(() => '');
}

await t.test(
  'rule 20: no secret reaches a log, a row, Redis or a metric, in any failure',
  async (t) => {
    await stack.api.post('/clients', { code: 'secret', name: 'Example Client' });
    const invite = async () =>
      (await stack.api.post('/clients/secret/invitations')).body.code as string;
    const [used, unused] = [await invite(), await invite()];
    secrets.set(used, 'a used invitation').set(unused, 'an unused invitation');
    const madeKey = (await stack.api.post('/keys', { name: 'second', role: 'viewer' })).body.key;
    secrets.set(madeKey, 'a key made through the API');
    const chat = stack.chat(500);
    await chat.send(`/start ${used}`);
    await stack.chat(501).send(`/start ${used}`);
    await stack.chat(501).send(`/start ${unused}x`);

    const document = await addParcel(stack, 'secret', LARGE);
    const { url, message } = await tapForLink(chat, `doc:${document.key}`);
    const fileUrl = await claimed(url);
    const [token, attempt] = [url.slice(-32), fileUrl.split('/')[4]];
    secrets.set(attempt, 'an attempt secret');
    (await visit(fileUrl)).drop();

    const encoded = [...token].map((letter) => `%${letter.charCodeAt(0).toString(16)}`).join('');
    secrets.set(encoded, 'a percent-encoded token');
    const oddPaths = [
      ...[
        `//d/${token}`,
        `/D/${token}`,
        `/%64/${token}`,
        `/d/${encoded}`,
        `/d/../${token}`,
        `/../${token}`,
      ],
      ...[
        `/d/${token}%`,
        `/d/${token}%00`,
        `/?t=${token}`,
        `/api/v1/${token}`,
        `/api/v1/documents/${token}`,
      ],
      ...[
        `/F/${attempt}/x`,
        `/f/${attempt}/%zz`,
        `/.nginx/${token}`,
        `/d/${token}${'x'.repeat(9_000)}`,
      ],
    ];
    const headers = { referer: url, authorization: `Bearer ${stack.apiKey}` };
    for (const path of oddPaths) await page(publicUrl + path, { headers });
    await page(url, { method: 'POST', body: 'x'.repeat(20_000) }).catch(() => {});
    await page(url, { method: 'PUT' });
    await page(`${publicUrl}/api/v1/clients`, {
      headers: { authorization: `Bearer ${stack.apiKey}x` },
    });
    await raw(`GET /d/${token} HTTP/9\r\n\r\n`);
    await raw(`${token} / HTTP/1.1\r\nHost: ${token}\r\nConnection: close\r\n\r\n`);
    // A scanner may name the address that it checks in its User-Agent, which the journal keeps.
    await postClaim(url, { headers: { 'user-agent': `Scanner (+${url}; ${fileUrl})` } });

    const flood = await Promise.all(
      Array.from({ length: 900 }, () => page(url, { method: 'HEAD', from: '127.0.8.1' })),
    );
    t.ok(
      flood.some(({ status }) => status === 429),
      'the flood limit struck',
    );

    await chat.send(url);
    await chat.send(token);
    await chat.send(`/start ${token}`);
    await postJson(`${simulatorUrl}/users/500/messages`, {
      text: 'what is this?',
      reply_to_message: message,
    });
    await chat.tap(message.message_id, 'nonsense');
    const webhook = (update: unknown, secret: string) =>
      postJson(`${publicUrl}/telegram/webhook`, update, {
        'x-telegram-bot-api-secret-token': secret,
      });
    t.equal((await webhook({ message: url }, `${stack.webhookSecret}x`)).status, 401);
    t.equal((await webhook({ update_id: url }, stack.webhookSecret)).status, 400);

    const faults = [
      { answer: 400, description: `Bad Request: ${url} is invalid` },
      { answer: 403 },
      { answer: 502 },
      { answer: 'cut' },
    ];
    for (const [index, fault] of faults.entries()) {
      const client = await stack.boundClient();
      const { key } = await addParcel(stack, client.code);
      const chatId = client.telegramId;
      await postJson(`${simulatorUrl}/faults`, {
        ...fault,
        method: 'sendMessage',
        chatId,
        times: 1,
      });
      await client.chat.tap(index, `doc:${key}`);
    }
    await scrape();

    for (const name of ['issuer', 'office', 'bot']) await stack.stop(name);
    t.same([(await page(url, { headers })).status, (await page(fileUrl)).status], [503, 503]);
    t.equal((await stack.api.get('/clients')).status, 503);
    await chat.send(url);
    await Promise.all(['issuer', 'office', 'bot'].map(stack.start));

    await stack.stop('postgres');
    t.same([(await postClaim(url)).status, (await page(fileUrl)).status], [503, 503]);
    await stack.api.get('/clients');
    t.equal(
      (await stack.chat(502).send(`/start ${unused}`)).status,
      503,
      'Telegram is told to retry',
    );
    await stack.start('postgres');
    await waitFor(
      async () => (await stack.chat(502).messages()).length > 0,
      'the update to be retried',
    );
    await scrape();

    const { body: calls } = await call(`${simulatorUrl}/calls`);
    const tokens = [...JSON.stringify(calls).matchAll(/\/d\/(\w{32})/g)].map(([, found]) => found);
    for (const found of tokens) secrets.set(found, 'a token');
    t.ok(new Set(tokens).size >= 5 && secrets.has(token), 'the undelivered tokens are planted too');

    const dump = await execa('pg_dump', [stack.postgresUrl]);
    await execa('redis-cli', [
      '-u',
      stack.redisUrl,
      '--no-auth-warning',
      '--rdb',
      join(stack.dir, 'dump.rdb'),
    ]);
    const places: Record<string, string> = {
      database: dump.stdout,
      redis: await readFile(join(stack.dir, 'dump.rdb'), 'latin1'),
      metrics: metrics.join(''),
    };
    for (const log of await readdir(stack.logsDir))
      places[log] = await readFile(join(stack.logsDir, log), 'utf8');
    t.match(places, {
      database: document.id,
      redis: 'REDIS',
      'nginx.log': '"429"',
      'bot.log': 'update failed',
      'issuer.log': 'cannot answer',
    });

    for (const [place, content] of Object.entries(places)) {
      const leaked = [...secrets].filter(
        ([secret]) =>
          content.includes(secret) || content.includes(Buffer.from(secret).toString('hex')),
      );
      t.same(
        leaked.map(([, name]) => name),
        [],
        place,
      );
    }
  },
);
