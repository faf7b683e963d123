import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import type { createApi } from './api.ts';
import { heldBy, type Lifetime } from './lifetime.ts';
import { waitFor } from './wait.ts';

export interface Post {
  path: string;
  headers: IncomingHttpHeaders;
  payload: any;
  /** How many times its `webhook-id` has come before. */
  earlier: number;
}

/** Gives a status, or deals with the response itself. */
export type Answering = (post: Post, response: ServerResponse) => number | void;

/** Another program on loopback, with a subscription. It throws on a wrong signature. */
export async function subscribe(
  t: Lifetime,
  api: ReturnType<typeof createApi>,
  { types, answer = () => 204 }: { types?: string[]; answer?: Answering } = {},
) {
  const [posts, accepted]: Post[][] = [[], []];
  const counts = new Map<unknown, number>();
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    const { url: path, headers } = request;
    const payload = new Webhook((await made).body.secret).verify(body, headers as any);
    const post = { path, headers, payload, earlier: counts.get(headers['webhook-id']) ?? 0 };
    counts.set(headers['webhook-id'], post.earlier + 1);
    posts.push(post);
    const status = subscriber.answer(post, response);
    if (!status) return;
    if (status < 300) accepted.push(post);
    response.writeHead(status).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const held = heldBy(t);
  held.defer(() => void server.close().closeAllConnections());

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/hook?key=url-secret`;
  const made = api.post('/subscriptions', { url, types });
  const subscriber = { answer, url, posts, accepted };
  const { status, body } = await made;
  if (status !== 201) throw new Error(`No subscription: ${JSON.stringify(body)}`);
  const path = `/subscriptions/${body.id}`;
  held.defer(async () => void (await api.delete(path).catch(() => {})));

  return Object.assign(subscriber, {
    id: body.id as string,
    secret: body.secret as string,
    path,
    /** Waits for the event about a document to be accepted. */
    gets: (document: string) =>
      waitFor(() => accepted.find(({ payload }) => payload.data.document === document), 'an event'),
    /** Waits until the subscription has these members. */
    comesTo: (wanted: object) =>
      waitFor(async () => {
        const now = (await api.get(path)).body;
        return Object.entries(wanted).every(([name, value]) => now[name] === value) && now;
      }, JSON.stringify(wanted)),
  });
}
