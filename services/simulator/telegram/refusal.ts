/** Telegram's "no". It is thrown, because it may arise at any depth of a call's parameters. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly status: number;
  readonly retryAfterSeconds: number | undefined;

  constructor(status: number, description: string, retryAfterSeconds?: number) {
    super(description);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  static badRequest(reason: string): Refusal {
    return new Refusal(400, `Bad Request: ${reason}`);
  }

  static blocked(): Refusal {
    return new Refusal(403, 'Forbidden: bot was blocked by the user');
  }

  static tooLarge(): Refusal {
    return new Refusal(413, 'Request Entity Too Large');
  }

  static tooManyRequests(seconds: number): Refusal {
    return new Refusal(429, `Too Many Requests: retry after ${seconds}`, seconds);
  }

  toJSON(): object {
    const retry_after = this.retryAfterSeconds;
    const parameters = retry_after === undefined ? undefined : { retry_after };
    return { ok: false, error_code: this.status, description: this.message, parameters };
  }
}
