/** Why a command failed, and what to do about it. */
export class CommandError extends Error {
  override name = 'CommandError';
  /** One of the API's kinds of problem, or of the command's own. */
  readonly kind: string;
  readonly advice: string | undefined;

  constructor(kind: string, found: string, advice?: string) {
    super(found);
    this.kind = kind;
    this.advice = advice;
  }

  toJSON(): { kind: string; message: string; advice: string | undefined } {
    return { kind: this.kind, message: this.message, advice: this.advice };
  }
}
