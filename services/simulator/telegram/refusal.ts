/** Telegram's "no". It is thrown, because it may arise at any depth of a call's parameters. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly status: number;
  readonly retryAfter: number | undefined;

  constructor(status: number, description: string, retryAfter?: number) {
    super(description);
    this.status = status;
    this.retryAfter = retryAfter;
  }

  static badRequest(reason: string): Refusal {
    return new Refusal(400, `Bad Request: ${reason}`);
  }

  static blocked(): Refusal {
    return new Refusal(403, 'Forbidden: bot was blocked by the user');
  }

  static tooManyRequests(seconds: number): Refusal {
    return new Refusal(429, `Too Many Requests: retry after ${seconds}`, seconds);
  }

  toJSON(): object {
    const parameters = this.retryAfter === undefined ? undefined : { retry_after: this.retryAfter };
    return { ok: false, error_code: this.status, description: this.message, parameters };
  }
}
