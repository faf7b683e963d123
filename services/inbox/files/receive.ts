// The two ways in which a client's bytes come: by tus from the page's script, or in a plain form.
import { randomUUID } from 'node:crypto';
import { statfs } from 'node:fs/promises';
import { Readable } from 'node:stream';
import type { Context } from 'koa';
import { z } from 'zod';
import {
  chunksOf,
  UploadRefusedError,
  type UploadLimits,
} from '../../domain/documents/upload-limits.ts';
import { beginClientUpload, withdrawClientUpload } from '../../domain/incoming/client-uploads.ts';
import { incomingName, incomingNote } from '../../domain/incoming/incoming-text.ts';
import type { IncomingPolicy } from '../../domain/incoming/policy.ts';
import {
  INCOMING_REFUSAL_WORDING,
  type IncomingRefusal,
} from '../../domain/incoming/refusal-wording.ts';
import { UploadGoneError, type Upload } from '../../domain/uploads/upload-row.ts';
import { UPLOAD_ABANDONED_AFTER_MS } from '../../domain/uploads/uploads.ts';
import { SEND_PATH, UPLOADS_PATH } from '../../domain/web-inbox/paths.ts';
import { isFormToken } from '../../platform/http/cross-site.ts';
import { readMultipart } from '../../platform/http/multipart.ts';
import { serveTus, type TusMetadata } from '../../platform/http/tus.ts';
import { html, type Content } from '../../platform/text/html.ts';
import { withQuery } from '../addresses.ts';
import { messagePage } from '../layout.ts';
import type { Answer, SignedInVisit, Visit } from '../route.ts';
import { WORDING } from '../wording.ts';
import { FILE_WORDING } from './wording.ts';

type Refusal = IncomingRefusal | 'no-client';

class RefusedError extends Error {
  override name = 'RefusedError';
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super();
    this.refusal = refusal;
  }
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof RefusedError || error instanceof UploadRefusedError) return error.refusal;
  if (error instanceof UploadGoneError) return 'cut-short';
  throw error;
}

function wordRefusal(visit: Visit, refusal: Refusal): string {
  if (refusal === 'no-client') return visit.words(FILE_WORDING).chooseClient;
  const words = visit.words(INCOMING_REFUSAL_WORDING);
  return words[refusal](visit.settings.policies.incoming, visit.formats);
}

const statusOf = (refusal: Refusal): number =>
  ({ 'too-large': 413, 'no-room': 507, 'cut-short': 400 })[refusal as string] ?? 422;

function limitsOf({ settings, uploads }: Visit): UploadLimits & { policy: IncomingPolicy } {
  const freeBytes = (): Promise<number> =>
    statfs(uploads.dir).then(({ bavail, bsize }) => bavail * bsize);
  return { policy: settings.policies.incoming, freeBytes };
}

async function begin(
  visit: SignedInVisit,
  id: string,
  sizeBytes: number,
  given: TusMetadata,
): Promise<void> {
  const clientId = z.guid().safeParse(given.client).data;
  if (!clientId) throw new RefusedError('no-client');
  const metadata = {
    filename: incomingName(given.filename ?? ''),
    note: incomingNote(given.note ?? ''),
    item: z.guid().safeParse(given.item).data ?? null,
    ...visit.opening.requester,
  };
  const upload = { id, accountId: visit.session.account.id, clientId, sizeBytes, metadata };
  const refusal = await beginClientUpload(visit.uploads, limitsOf(visit), upload);
  if (refusal) throw new RefusedError(refusal);
}

/** A refusal is JSON with a `message`, which the script shows. */
export async function receiveByTus(ctx: Context, anybody: Visit): Promise<void> {
  const { session, uploads, settings } = anybody;
  const refuse = (status: number, message: string): void =>
    void Object.assign(ctx, { status, body: { message } });
  if (!session) return refuse(403, anybody.words(FILE_WORDING).sessionEnded);
  if (!isFormToken(ctx.get('x-form-token'), session.formToken))
    return refuse(403, anybody.words(WORDING).crossSite.text);
  const visit = { ...anybody, session };
  const owner = String(session.account.id);
  await serveTus<Upload>(ctx, UPLOADS_PATH, {
    owner,
    maxBytes: settings.policies.incoming.maxSize,
    expiresAfterMs: UPLOAD_ABANDONED_AFTER_MS,
    create: (id, sizeBytes, metadata) => begin(visit, id, sizeBytes, metadata),
    find: (id) => uploads.find(owner, id),
    async append(upload) {
      if (upload.isWhole) return upload.receivedBytes;
      const terms = { limits: limitsOf(visit) };
      return (await uploads.append(upload, chunksOf(ctx.req), terms)).receivedBytes;
    },
    remove: async (id) => void (await withdrawClientUpload(uploads, session.account.id, id)),
  }).catch((error: unknown) => {
    const refusal = refusalOf(error);
    refuse(statusOf(refusal), wordRefusal(visit, refusal));
  });
}

/** A form says no file's size, so what is left of the form stands for it until the file has ended. */
async function receiveOne(
  visit: SignedInVisit,
  fields: TusMetadata,
  stream: Readable,
  boundBytes: number,
): Promise<number> {
  const { uploads, session, settings } = visit;
  const id = randomUUID();
  await begin(visit, id, Math.min(boundBytes, settings.policies.incoming.maxSize), fields);
  try {
    const upload = await uploads.find(String(session.account.id), id);
    if (!upload) throw new UploadGoneError();
    const terms = { limits: limitsOf(visit), mayBeShorter: true };
    return (await uploads.append(upload, chunksOf(stream), terms)).sizeBytes;
  } catch (error) {
    await uploads.remove(id);
    throw error;
  }
}

export async function receiveForm(ctx: Context, visit: SignedInVisit): Promise<Answer> {
  const words = visit.words(FILE_WORDING);
  const failures: Content[] = [];
  let [sent, leftBytes, status] = [0, ctx.request.length ?? Infinity, 400];
  const fail = (name: string | null, error: unknown): void => {
    const refusal = refusalOf(error);
    status = statusOf(refusal);
    failures.push(
      html`<li class="entry">${name && html`<b>${name}</b><br>`}${wordRefusal(visit, refusal)}</li>`,
    );
  };
  try {
    const broken = (): Error => new RefusedError('cut-short');
    const { form, files } = await readMultipart(ctx.req, {
      maxFields: 10,
      maxFieldBytes: 16 * 1024,
      maxFiles: visit.settings.policies.incoming.perDay.files + 1,
      malformed: broken,
      overLimit: broken,
    });
    if (!isFormToken(form.get('token'), visit.session.formToken))
      return messagePage(visit, 403, visit.words(WORDING).crossSite);
    for await (const { name, stream } of files) {
      try {
        leftBytes -= await receiveOne(
          visit,
          { ...Object.fromEntries(form), filename: name },
          stream,
          leftBytes,
        );
        sent += 1;
      } catch (error) {
        fail(incomingName(name), error);
      }
    }
  } catch (error) {
    fail(null, error);
  }
  if (sent > 0 && failures.length === 0)
    return { to: withQuery(SEND_PATH, { sent: String(sent) }) };
  const message = {
    heading: words.notAll,
    text: failures.length > 0 ? words.sent(sent) : words.noFiles,
  };
  const back = html`<ul>${failures}</ul><a class="action" href="${SEND_PATH}">${words.tryAgain}</a>`;
  return { ...messagePage(visit, status, message, back), at: SEND_PATH };
}
