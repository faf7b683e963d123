import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { addRecipient } from '../../support/deliveries.ts';
import { nonceIn, sha256 } from '../../support/visitor.ts';
import { Connection } from '../connection.ts';
import { Meter } from '../processes.ts';
import { cpuNote, type Report } from '../report.ts';
import { addDocuments, noticesSent, prepareMany, type Rig } from '../rig.ts';
import { writeRandomFile } from '../transfers.ts';

export const SIZE_BYTES = 200_000;
const CONNECTIONS = 16;
/** Plain nginx gets this many times the files, so that both are timed for about as long. */
const PLAIN_FACTOR = 8;
const HASH_EVERY = 20;

/** What a browser does: the page, its form, and the file with the claim's cookie. */
export async function deliver(connection: Connection, url: string, expectedHash?: string) {
  const { pathname } = new URL(url);
  let page = '';
  await connection.call(pathname, { sink: { update: (piece) => (page += piece) } });
  const { header } = await connection.call(pathname, {
    method: 'POST',
    headers: ['Content-Type: application/x-www-form-urlencoded'],
    body: `nonce=${nonceIn(page)}`,
    status: 303,
  });
  const sink = expectedHash ? createHash('sha256') : undefined;
  const headers = [`Cookie: ${header('set-cookie')[0].split(';')[0]}`];
  const { received } = await connection.call(header('location')[0], { headers, sink });
  assert.equal(received, SIZE_BYTES, 'the length');
  assert.equal(sink?.digest('hex'), expectedHash, 'the hash');
}

/** Shares `count` jobs among connections that are opened before the clock starts. */
async function drive(
  url: string,
  count: number,
  meter: Meter,
  job: (connection: Connection, index: number) => Promise<void>,
) {
  const connections = await Promise.all(Array(CONNECTIONS).fill(url).map(Connection.open));
  const indexes = Array.from({ length: count }).keys();
  const work = async (connection: Connection) => {
    for (const index of indexes) await job(connection, index);
  };
  await meter.time(() => Promise.all(connections.map(work)));
  for (const connection of connections) connection.close();
}

export async function deliveries({ stack, plain, server, quick }: Rig): Promise<Report> {
  const [count, warmUps, rounds] = quick ? [64, 1, 1] : [2_000, 2, 4];
  const recipient = await addRecipient(stack);
  const documents = await addDocuments(stack, recipient.code, count, SIZE_BYTES);
  await writeRandomFile(join(plain.dir, 'small'), SIZE_BYTES);
  const hashes = documents.map(({ bytes }, index) =>
    index % HASH_EVERY ? undefined : sha256(bytes),
  );

  const meters = () => ({
    talon: new Meter(server),
    after: new Meter(server),
    bare: new Meter(plain.pids),
  });

  async function round({ talon, after, bare } = meters()) {
    const links = await prepareMany(count, (index) => recipient.issue(documents[index].id));
    await drive(stack.publicUrl, count, talon, (connection, index) =>
      deliver(connection, links[index].url, hashes[index]),
    );
    await after.time(() => noticesSent(stack));
    await drive(plain.url, count * PLAIN_FACTOR, bare, async (connection) => {
      assert.equal((await connection.call('/small', {})).received, SIZE_BYTES, 'the length');
    });
  }

  const [first, { talon, after, bare }] = [meters(), meters()];
  await round(first);
  for (let done = 1; done < warmUps; done++) await round();
  for (let done = 0; done < rounds; done++) await round({ talon, after, bare });

  const [delivered, served] = [count * rounds, count * rounds * PLAIN_FACTOR];
  return {
    rows: [
      {
        work: 'Whole deliveries a second, 200 kB',
        talon: delivered / talon.seconds,
        plain: served / bare.seconds,
        goal: { atLeast: 0.16, aim: 0.3 },
      },
      {
        work: `… the first ${count} after a start`,
        talon: count / first.talon.seconds,
        plain: (count * PLAIN_FACTOR) / first.bare.seconds,
      },
    ],
    notes: [
      cpuNote('A delivery', talon, delivered),
      cpuNote('Its notice, if still owed afterwards', after, delivered),
      cpuNote('A bare 200 kB file', bare, served),
    ],
  };
}
