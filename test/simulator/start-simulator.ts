import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Api } from 'grammy';
import { pino } from 'pino';
import { Registry } from 'prom-client';
import { simulatorSettings } from '../../services/simulator/settings.ts';
import { createSimulator } from '../../services/simulator/simulator.ts';

export const BOT = { token: '1001:main-token', username: 'talon_test_bot' };
export const ALERT_BOT = { token: '1002:alert-token', username: 'talon_alert_bot' };
export const SECRET = 'the-webhook-secret';

export async function serve(t, handler) {
  // grammY keeps idle connections for ever, and could reuse one just as Node closes it.
  const server = createServer({ keepAliveTimeout: 0 }, handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as any).port}`;
}

/** Stands where nginx would: it keeps what it is sent, and `onUpdate` may return a status. */
export async function startSite(t) {
  const site = { url: '', updates: [] as any[], gets: [] as any[], onUpdate: null as any };
  site.url = await serve(t, async (request, response) => {
    if (request.method === 'GET') {
      site.gets.push({ path: request.url, userAgent: request.headers['user-agent'] });
      return response.end('a page');
    }
    if (request.headers['x-telegram-bot-api-secret-token'] !== SECRET) {
      return response.writeHead(401).end();
    }
    const update = JSON.parse(await text(request));
    site.updates.push(update);
    const status = await site.onUpdate?.(update);
    response.writeHead(typeof status === 'number' ? status : 200).end();
  });
  return site;
}

/** The simulator in this process. Unless a `site` is given, it gets a new one as its webhook. */
export async function startSimulator(t, { site: given, ...overrides }: any = {}) {
  const site = given ?? (await startSite(t));
  const unused = { host: '127.0.0.1', port: 0 };
  const settings = simulatorSettings.parse({
    listen: unused,
    monitoring: unused,
    publicUrl: site.url,
    bot: BOT,
    alertBot: ALERT_BOT,
    paced: false,
    ...overrides,
  });
  const log = pino({ level: 'silent' });
  const simulator = await createSimulator({ settings, log, registry: new Registry() });
  const url = await serve(t, simulator.handler);
  t.teardown(() => simulator.stop());
  const api = new Api(settings.bot.token, { apiRoot: url });
  if (!given) await api.setWebhook(`${site.url}/hook`, { secret_token: SECRET });

  const call = async (method, path, body?): Promise<any> => {
    const headers = { 'content-type': 'application/json' };
    return (await fetch(url + path, { method, headers, body: JSON.stringify(body) })).json();
  };
  return {
    url,
    site,
    api,
    call,
    get: (path) => call('GET', path),
    post: (path, body = {}) => call('POST', path, body),
  };
}
