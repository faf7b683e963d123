import { destination, pino, type Logger } from 'pino';
import { OperatorError } from '../operator-error.ts';

export type { Logger };

export type ErrorSummary = Record<string, unknown>;

const SAFE_FIELDS = ['code', 'syscall', 'error_code', 'method', 'constraint', 'routine'];
const MAX_CAUSES = 3;

/**
 * What is known to be safe in an error: its class, its codes and where it was thrown. Messages are
 * left out, because libraries quote URLs, payloads and row values in them.
 */
export function summariseError(error: unknown, depth = 0): ErrorSummary {
  if (!(error instanceof Error)) return { type: typeof error };
  const summary: ErrorSummary = { type: error.constructor.name };
  for (const field of SAFE_FIELDS) {
    const value: unknown = Reflect.get(error, field);
    if (typeof value === 'string' || typeof value === 'number') summary[field] = value;
  }
  if (error instanceof OperatorError) summary.message = error.message;
  summary.frames = (error.stack ?? '')
    .replace(error.message, '')
    .split('\n')
    .filter((line) => line.startsWith('    at '))
    .map((line) => line.slice('    at '.length))
    .slice(0, 5);
  if (error.cause !== undefined && depth < MAX_CAUSES) {
    summary.cause = summariseError(error.cause, depth + 1);
  }
  return summary;
}

/** For a terminal: an operator's error in its own words, and of any other what is safe. */
export function errorWords(error: unknown): string {
  return error instanceof OperatorError ? error.message : JSON.stringify(summariseError(error));
}

/** JSON lines on stdout. Pass errors as `{ error }`: pino's own `err` would copy the message. */
export function createLogger(service: string): Logger {
  const output = destination({ sync: true, maxLength: 1 << 20 });
  // A full disk must cost log lines, not the service.
  output.on('error', () => {});
  return pino(
    {
      base: { service },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { error: (error) => summariseError(error) },
    },
    output,
  );
}
