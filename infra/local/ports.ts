import { randomInt } from 'node:crypto';
import { OperatorError } from '../../services/platform/operator-error.ts';
import { LOOPBACK } from '../stack/placement.ts';
import { lockName, tryListen } from './machine-lock.ts';

/** Below Linux's ephemeral range, so that no outgoing connection takes a port during a restart. */
const RANGE = [11_000, 32_000] as const;
const MAX_TRIES = 100;

/** The lock keeps other stacks off the port while its own server is not listening yet. */
async function reserve(port: number, held: AsyncDisposableStack): Promise<boolean> {
  if (!held.use(await lockName(`port/${port}`))) return false;
  const probe = await tryListen({ host: LOOPBACK, port });
  await probe?.[Symbol.asyncDispose]();
  return probe !== undefined;
}

export async function reserveFreePort(held: AsyncDisposableStack): Promise<number> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const port = randomInt(...RANGE);
    if (await reserve(port, held)) return port;
  }
  throw new OperatorError(`Found no free port from ${RANGE[0]} to ${RANGE[1]}.`);
}

export async function reservePort(port: number, held: AsyncDisposableStack): Promise<number> {
  const reserved = await reserve(port, held).catch((error: NodeJS.ErrnoException) => {
    throw new OperatorError(
      `Cannot listen on port ${port} (${error.code}). Choose one from 1024 up with --port.`,
    );
  });
  if (reserved) return port;
  throw new OperatorError(`Port ${port} is in use. Free it, or choose another with --port.`);
}
