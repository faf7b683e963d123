import { noticeBacklog } from '../../services/domain/notices/notice-backlog.ts';
import { addDocument } from '../support/deliveries.ts';
import { inTurns } from '../support/in-turns.ts';
import { startStack, type Stack, type StackOptions } from '../support/stack.ts';
import { waitFor } from '../support/wait.ts';
import { startPlainNginx } from './plain-nginx.ts';
import { pin } from './processes.ts';

export const SERVER_CORE = 0;
const CLIENT_CORE = 1;

/** Talon and plain nginx on one core; this process, its children and the simulator on another. */
export async function setUpRig(held: AsyncDisposableStack, quick: boolean, options?: StackOptions) {
  // Node sizes its thread pools by the cores it starts with, so the servers start on theirs.
  await pin({ starter: process.pid }, SERVER_CORE);
  const stack = await startStack(
    { teardown: (step) => held.defer(step) },
    { tls: true, ...options },
  );
  const plain = await startPlainNginx(stack, held);
  const { simulator, ...server } = stack.pids;
  await pin({ client: process.pid, simulator }, CLIENT_CORE);
  await pin({ ...server, plain: plain.pids.nginx }, SERVER_CORE);
  return { stack, plain, server, quick, held };
}

export type Rig = Awaited<ReturnType<typeof setUpRig>>;

export const prepareMany = <T>(count: number, work: (index: number) => Promise<T>) =>
  inTurns(count, work, 8);

export const addDocuments = (stack: Stack, clientCode: string, count: number, sizeBytes: number) =>
  prepareMany(count, (index) => addDocument(stack, clientCode, sizeBytes, `act-${index}.pdf`));

/** The bot shares the server's core, so what it still owes would slow whatever is timed next. */
export const noticesSent = ({ database }: Stack) =>
  waitFor(async () => (await noticeBacklog(database)).owed === 0, 'the owed notices', 120_000);

/** The benchmark's own Postgres backends are on that core too, and each takes a while to exit. */
export const ownConnectionsClosed = ({ database }: Stack) =>
  waitFor(() => database.state().idleConnections === 0, 'the idle connections to close');
