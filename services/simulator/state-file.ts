import { createCipheriv, createDecipheriv, hash, randomBytes } from 'node:crypto';
import { readFile, rename, writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { OperatorError } from '../platform/operator-error.ts';
import type { Logger } from '../platform/service/logging.ts';
import { tourSchema } from './tour.ts';

const webhookSchema = z.object({
  url: z.string(),
  secret: z.string(),
  ipAddress: z.string().optional(),
  certificate: z.string().optional(),
  maxConnections: z.int(),
});
export type WebhookTarget = z.output<typeof webhookSchema>;

export const chatType = z.enum(['private', 'group', 'supergroup']);

export const replyButtonSchema = z.object({
  text: z.string(),
  request_contact: z.boolean().optional(),
});
export const replyKeyboardSchema = z.object({
  keyboard: z.array(z.array(replyButtonSchema)),
  one_time_keyboard: z.boolean().optional(),
  resize_keyboard: z.boolean().optional(),
  is_persistent: z.boolean().optional(),
  input_field_placeholder: z.string().optional(),
});
export type ReplyKeyboard = z.output<typeof replyKeyboardSchema>;

const chatSchema = z.object({
  type: chatType,
  blocked: z.boolean().optional(),
  language: z.string().optional(),
  keyboard: z.object({ messageId: z.int(), markup: replyKeyboardSchema }).optional(),
});
export type KnownChat = z.output<typeof chatSchema>;

export const commandList = z.array(z.object({ command: z.string(), description: z.string() }));

const byLanguage = <S extends z.ZodType>(value: S) =>
  z.record(z.string(), value).default(() => ({}));

const stateSchema = z.object({
  /** No message or update has an id this high. The bot remembers ids, so none may come twice. */
  idCeiling: z.int().default(1),
  webhook: webhookSchema.optional(),
  allowedUpdates: z.array(z.string()).optional(),
  chats: z.array(z.tuple([z.int(), chatSchema])).default(() => []),
  commands: byLanguage(commandList),
  description: byLanguage(z.string()),
  shortDescription: byLanguage(z.string()),
  tour: tourSchema.optional(),
});
type Stored = z.output<typeof stateSchema>;
export type State = Omit<Stored, 'chats'> & { chats: Map<number, KnownChat> };

const ID_BLOCK = 20_000;

/** What Telegram would still know after the simulator restarts. Messages are not part of it. */
export class StateFile {
  readonly data: State;
  readonly #path: string | undefined;
  readonly #key: Buffer;
  readonly #log: Logger;
  #nextId: number;
  #writing: Promise<void> = Promise.resolve();
  #waiting: Promise<void> | undefined;

  private constructor(path: string | undefined, token: string, stored: Stored, log: Logger) {
    this.#path = path;
    this.#key = hash('sha256', token, 'buffer');
    this.#log = log;
    this.#nextId = stored.idCeiling;
    this.data = {
      ...stored,
      idCeiling: stored.idCeiling + ID_BLOCK,
      chats: new Map(stored.chats),
      webhook: stored.webhook && this.#unseal(stored.webhook),
    };
  }

  static async open(path: string | undefined, botToken: string, log: Logger): Promise<StateFile> {
    let stored = stateSchema.parse({});
    try {
      if (path) stored = stateSchema.parse(JSON.parse(await readFile(path, 'utf8')));
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'ENOENT') {
        const message = `The simulator cannot read ${path}. Delete the file and start again.`;
        throw new OperatorError(message, { cause });
      }
    }
    const state = new StateFile(path, botToken, stored, log);
    await state.save();
    return state;
  }

  /** Ids are reserved on disk a block ahead, so that giving one out waits for nothing. */
  nextId(): number {
    if (this.data.idCeiling - this.#nextId < ID_BLOCK / 2) {
      this.data.idCeiling += ID_BLOCK;
      void this.save();
    }
    return this.#nextId++;
  }

  /** Resolves once the present state is written. Callers that wait together share one write. */
  save(): Promise<void> {
    const path = this.#path;
    if (path === undefined) return this.#writing;
    this.#waiting ??= this.#writing = this.#writing.then(async () => {
      this.#waiting = undefined;
      try {
        await writeFile(`${path}.new`, JSON.stringify(this.#stored()), { mode: 0o600 });
        await rename(`${path}.new`, path);
      } catch (error) {
        this.#log.error({ error }, 'cannot save the state');
      }
    });
    return this.#waiting;
  }

  #stored(): Stored {
    const { chats, webhook, tour } = this.data;
    return {
      ...this.data,
      chats: [...chats],
      webhook: webhook && this.#seal(webhook),
      tour: tour && {
        ...tour,
        people: tour.people.map((person) => ({ ...person, invitationUrl: undefined })),
      },
    };
  }

  /** The secret is kept under the bot token, which the file does not hold. */
  #seal(webhook: WebhookTarget): WebhookTarget {
    const nonce = randomBytes(12);
    const cipher = createCipheriv('aes-256-gcm', this.#key, nonce);
    const sealed = Buffer.concat([cipher.update(webhook.secret), cipher.final()]);
    const secret = Buffer.concat([nonce, cipher.getAuthTag(), sealed]).toString('base64');
    return { ...webhook, secret };
  }

  #unseal(webhook: WebhookTarget): WebhookTarget | undefined {
    const bytes = Buffer.from(webhook.secret, 'base64');
    try {
      const cipher = createDecipheriv('aes-256-gcm', this.#key, bytes.subarray(0, 12));
      cipher.setAuthTag(bytes.subarray(12, 28));
      const secret = Buffer.concat([cipher.update(bytes.subarray(28)), cipher.final()]);
      return { ...webhook, secret: secret.toString() };
    } catch {
      // Another token is another bot, which has no webhook yet.
      return undefined;
    }
  }
}
