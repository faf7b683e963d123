// The tus protocol is the library's. It is imported at the first upload, since it brings in all of
// `fetch`. It is shown no body: it would copy each piece twice on the way to the store.
import { randomUUID } from 'node:crypto';
import type { Locker, Upload } from '@tus/server';
import type { Context } from 'koa';

export type TusMetadata = Record<string, string | null>;

export interface TusUpload {
  sizeBytes: number;
  receivedBytes: number;
  metadata: TusMetadata;
  touchedAt: Date;
}

/** One sender's uploads. What a method throws is thrown by `serveTus`. */
export interface TusStore<Own extends TusUpload> {
  /** Nobody else's request can interrupt this sender's. */
  owner: string;
  maxBytes: number;
  expiresAfterMs: number;
  create(id: string, sizeBytes: number, metadata: TusMetadata): Promise<void>;
  find(id: string): Promise<Own | null>;
  /** Called before a sender is told where an upload stands, and not for one that they cancel. */
  settle?(upload: Own): Promise<void>;
  /** Reads the request's body, and gives the bytes that are then received. */
  append(upload: Own): Promise<number>;
  remove(id: string): Promise<void>;
}

const METHODS = ['OPTIONS', 'POST', 'HEAD', 'PATCH', 'DELETE'];
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
/** Pages call only their own origin, and Node sets the others. */
const DROPPED_HEADERS = /^(access-control-|connection$|content-length$)/;

let locker: Locker | undefined;

/** Answers a request for `path`, where uploads are made, or for one upload below it. */
export async function serveTus<Own extends TusUpload>(
  ctx: Context,
  path: string,
  store: TusStore<Own>,
): Promise<void> {
  const tus = await import('@tus/server');
  const locks = (locker ??= new tus.MemoryLocker());
  ctx.set('Tus-Resumable', tus.TUS_RESUMABLE);
  const method = (ctx.method === 'POST' && ctx.get('x-http-method-override')) || ctx.method;
  if (!METHODS.includes(method)) {
    ctx.set('Allow', METHODS.join(', '));
    ctx.status = 405;
    return;
  }

  async function found(id: string): Promise<Own> {
    const upload = UUID.test(id) && (await store.find(id));
    // eslint-disable-next-line @typescript-eslint/only-throw-error -- the library's own refusal
    if (!upload) throw tus.ERRORS.FILE_NOT_FOUND;
    return upload;
  }

  const datastore = Object.assign(new tus.DataStore(), {
    extensions: ['creation', 'creation-with-upload', 'termination', 'expiration'],
    getExpiration: () => store.expiresAfterMs,
    async create(upload: Upload) {
      await store.create(upload.id, upload.size!, upload.metadata ?? {});
      return upload;
    },
    async getUpload(id: string) {
      const upload = await found(id);
      await store.settle?.(upload);
      const { sizeBytes: size, receivedBytes: offset, metadata, touchedAt } = upload;
      return new tus.Upload({ id, size, offset, metadata, creation_date: touchedAt.toISOString() });
    },
    write: async (_body: unknown, id: string) => store.append(await found(id)),
    remove: (id: string) => found(id).then(() => store.remove(id)),
  });

  const faults: unknown[] = [];
  const server = new tus.Server({
    path,
    datastore,
    // A file that is too large is the store's to refuse, in its own words.
    maxSize: method === 'OPTIONS' ? store.maxBytes : 0,
    namingFunction: () => randomUUID(),
    generateUrl: (_request, { id }) =>
      `${ctx.get('x-forwarded-proto') || 'http'}://${ctx.host}${path}/${id}`,
    locker: {
      newLock(id) {
        const lock = locks.newLock(`${store.owner} ${id}`);
        // A sender who is back has lost the earlier connection, even if the server has not noticed.
        const cut = (): void => void (ctx.req.complete || ctx.req.destroy());
        return { lock: (signal) => lock.lock(signal, cut), unlock: () => lock.unlock() };
      },
    },
    onResponseError(_request, error) {
      if (!('status_code' in error)) faults.push(error);
      return undefined;
    },
  });
  const headers = Object.entries(ctx.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const answer = await server.handleWeb(
    new Request(new URL(ctx.path, 'http://talon'), { method, headers }),
  );
  if (faults.length > 0) throw faults[0];
  ctx.body = (await answer.text()) || null;
  ctx.status = answer.status;
  for (const [name, value] of answer.headers) if (!DROPPED_HEADERS.test(name)) ctx.set(name, value);
}
