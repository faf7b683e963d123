import type { ParameterizedContext } from 'koa';
import { MAX_BODY_BYTES, parseJson, readBody } from '../request-body.ts';
import type { Bot } from '../telegram/bot.ts';
import { MAX_UPLOAD_BYTES } from '../telegram/files.ts';
import { Refusal } from '../telegram/refusal.ts';

/** One method of the Bot API. What it returns is the answer's `result`. */
export type Method = (bot: Bot, parameters: Parameters) => unknown;

/** A call's parameters. To Telegram each is a string, however it came, and so it is here. */
export class Parameters {
  readonly values: Record<string, unknown>;

  constructor(values: Record<string, unknown>) {
    this.values = values;
  }

  /** Empty if absent. */
  text(name: string): string {
    const value = this.values[name] ?? '';
    return typeof value === 'string' ? value : JSON.stringify(value);
  }

  integer(name: string): number | undefined {
    const text = this.text(name);
    return /^-?\d{1,16}$/.test(text) ? Number(text) : undefined;
  }

  flag(name: string): boolean {
    return ['true', 'yes', '1'].includes(this.text(name).trim().toLowerCase());
  }

  json(name: string, what: string): unknown {
    const value = this.values[name] ?? '';
    if (typeof value !== 'string') return value;
    return value === '' ? undefined : parseJson(value, `can't parse ${what} JSON object`);
  }

  /** An upload, sent under the parameter's name or referred to as `attach://<part>`. */
  file(name: string): File | undefined {
    const value = this.values[/^attach:\/\/(.+)/.exec(this.text(name))?.[1] ?? name];
    return value instanceof File ? value : undefined;
  }
}

/** grammY leaves a part's name unquoted, which Telegram takes and `formData` does not. */
function quotePartNames(body: Buffer): Buffer<ArrayBuffer> {
  const quoted = body
    .toString('latin1')
    .replace(/(?<=\r\n)content-disposition:[^\r\n]*/gi, (header) =>
      header
        .replace(/^[^:]+:\s*/, 'Content-Disposition: ')
        .replace(/;\s*(name|filename)=(?:"([^"]*)"|([^;]*))/g, '; $1="$2$3"'),
    );
  return Buffer.from(quoted, 'latin1');
}

async function readForm(body: Buffer, type: string): Promise<Record<string, unknown>> {
  try {
    const request = new Response(quotePartNames(body), { headers: { 'content-type': type } });
    return Object.fromEntries(await request.formData());
  } catch {
    throw Refusal.badRequest("can't parse the form");
  }
}

async function readValues(ctx: ParameterizedContext): Promise<unknown> {
  const maxBytes = MAX_BODY_BYTES + (ctx.is('multipart') ? MAX_UPLOAD_BYTES : 0);
  const body = await readBody(ctx.req, maxBytes);
  if (body.length === 0) return {};
  if (ctx.is('json')) return parseJson(body.toString(), "can't parse JSON object");
  return ctx.is('urlencoded', 'multipart') ? readForm(body, ctx.get('content-type')) : {};
}

export async function readParameters(ctx: ParameterizedContext): Promise<Parameters> {
  const values = await readValues(ctx);
  return new Parameters({ ...ctx.query, ...(typeof values === 'object' && values) });
}
