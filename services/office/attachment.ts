import { Readable } from 'node:stream';
import type { Context } from 'koa';
import { z } from 'zod';

/** The answer of an operation that `answersFile`. */
export const attachment = z.object({
  name: z.string(),
  sizeBytes: z.int().optional(),
  body: z.instanceof(Readable),
});

export interface Attachment {
  name: string;
  type: string;
  sizeBytes?: number | undefined;
  body: string | Buffer | Readable;
}

/** It may be a client's file, on the console's own origin, so no browser may show or run it. */
export function sendAttachment(ctx: Context, { name, type, sizeBytes, body }: Attachment): void {
  ctx.attachment(name);
  ctx.body = body;
  ctx.type = type;
  ctx.set('Content-Security-Policy', "default-src 'none'; sandbox");
  if (sizeBytes !== undefined) ctx.length = sizeBytes;
}
