import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { refreshBoard } from '../../../services/domain/board/refresh-board.ts';
import { settleMessage } from '../../../services/domain/links/issuing/issue-link.ts';
import { postJson } from '../../support/api.ts';
import { bundleOf } from '../../support/bundle-in-memory.ts';
import { addRecipient } from '../../support/deliveries.ts';
import { allSealed } from '../../support/seal.ts';
import { addSending } from '../../support/sendings.ts';
import { nonceIn, sha256 } from '../../support/visitor.ts';
import { Connection } from '../connection.ts';
import { Meter } from '../processes.ts';
import { cpuNote, type Report } from '../report.ts';
import { addDocuments, noticesSent, ownConnectionsClosed, prepareMany, type Rig } from '../rig.ts';
import { writeRandomFile } from '../transfers.ts';

export const SIZE_BYTES = 200_000;
const CONNECTIONS = 16;
/** Plain nginx gets this many times the files, so that both are timed for about as long. */
const PLAIN_FACTOR = 8;
const HASH_EVERY = 20;
/** About two seconds' work for plain nginx. */
const LEAD_IN_FILES = 10_000;

const BUNDLED = 7;
const STILL_OWED = 'Its notice, its seal and its stage, where still owed afterwards';

/** What one link gives. One in `HASH_EVERY` has its hash checked. */
interface Delivery {
  key: string;
  sizeBytes: number;
  hash?: string;
}

/** What a browser does: the page, its form, and the file with the claim's cookie. */
export async function deliver(
  connection: Connection,
  url: string,
  { sizeBytes, hash }: Omit<Delivery, 'key'>,
) {
  const { pathname } = new URL(url);
  let page = '';
  await connection.call(pathname, { sink: { update: (piece) => (page += piece) } });
  const { header } = await connection.call(pathname, {
    method: 'POST',
    headers: ['Content-Type: application/x-www-form-urlencoded'],
    body: `nonce=${nonceIn(page)}`,
    status: 303,
  });
  const sink = hash ? createHash('sha256') : undefined;
  const headers = [`Cookie: ${header('set-cookie')[0].split(';')[0]}`];
  const { received } = await connection.call(header('location')[0], { headers, sink });
  assert.equal(received, sizeBytes, 'the length');
  assert.equal(sink?.digest('hex'), hash, 'the hash');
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

const deliveryOf = (key: string, bytes: Buffer, index: number): Delivery => ({
  key,
  sizeBytes: bytes.length,
  hash: index % HASH_EVERY ? undefined : sha256(bytes),
});

/** A client whose links each have a message in the chat, for the bot to edit. */
async function addReader({ stack }: Rig) {
  const { code, telegramId, issue } = await addRecipient(stack);
  async function issueInChat(key: string) {
    const link = await issue(key);
    const { body } = await postJson(`${stack.simulatorUrl}/bot${stack.botToken}/sendMessage`, {
      chat_id: telegramId,
      text: 'Your link',
    });
    await settleMessage(stack.database, link.linkId, body.result.message_id);
    return link;
  }
  return { code, issue: issueInChat };
}

interface Run {
  issue: (key: string) => Promise<{ url: string }>;
  deliveries: Delivery[];
  warmUps: number;
  rounds: number;
  /** How many files plain nginx serves in a round. */
  plainFiles: number;
}

/** Talon and plain nginx take turns. `first` has the first round, and `timed` those after the warm-up. */
async function measure({ stack, plain, server, quick }: Rig, run: Run) {
  const { issue, deliveries, warmUps, rounds, plainFiles } = run;
  await writeRandomFile(join(plain.dir, 'small'), SIZE_BYTES);
  const meters = () => ({
    talon: new Meter(server),
    after: new Meter(server),
    bare: new Meter(plain.pids),
  });

  const servePlain = (files: number, meter: Meter) =>
    drive(plain.url, files, meter, async (connection) => {
      assert.equal((await connection.call('/small', {})).received, SIZE_BYTES, 'the length');
    });
  // A VM that has been idle is slower for some seconds, so both clocks start after the same load.
  const leadIn = () => servePlain(quick ? CONNECTIONS : LEAD_IN_FILES, new Meter(plain.pids));

  async function round({ talon, after, bare } = meters()) {
    const links = await prepareMany(deliveries.length, (index) => issue(deliveries[index].key));
    await ownConnectionsClosed(stack);
    await leadIn();
    await drive(stack.publicUrl, deliveries.length, talon, (connection, index) =>
      deliver(connection, links[index].url, deliveries[index]),
    );
    await after.time(async () => {
      await noticesSent(stack);
      await allSealed(stack);
      await refreshBoard(stack.database);
    });
    await leadIn();
    await servePlain(plainFiles, bare);
  }

  const [first, timed] = [meters(), meters()];
  await round(first);
  for (let done = 1; done < warmUps; done++) await round();
  for (let done = 0; done < rounds; done++) await round(timed);
  return { first, timed };
}

export async function deliveries(rig: Rig): Promise<Report> {
  const [count, warmUps, rounds] = rig.quick ? [64, 1, 1] : [2_000, 2, 4];
  const { code, issue } = await addReader(rig);
  const documents = await addDocuments(rig.stack, code, count, SIZE_BYTES);
  const deliveries = documents.map(({ id, bytes }, index) => deliveryOf(id, bytes, index));
  const plainFiles = count * PLAIN_FACTOR;
  const { first, timed } = await measure(rig, { issue, deliveries, warmUps, rounds, plainFiles });
  const { talon, after, bare } = timed;
  const [delivered, served] = [count * rounds, plainFiles * rounds];
  return {
    rows: [
      {
        work: 'Whole deliveries a second, 200 kB',
        talon: delivered / talon.seconds,
        plain: served / bare.seconds,
        goal: { atLeast: 0.16, aim: 0.24 },
      },
      {
        work: `… the first ${count} after a start`,
        talon: count / first.talon.seconds,
        plain: plainFiles / first.bare.seconds,
      },
    ],
    notes: [
      cpuNote('A delivery', talon, delivered),
      cpuNote(STILL_OWED, after, delivered),
      cpuNote('A bare 200 kB file', bare, served),
    ],
  };
}

export async function bundles(rig: Rig): Promise<Report> {
  const { stack, quick } = rig;
  const [count, warmUps, rounds] = quick ? [32, 1, 1] : [600, 3, 5];
  const { code, issue } = await addReader(rig);
  const deliveries = await prepareMany(count, async (index) => {
    const names = Array.from({ length: BUNDLED }, (_, place) => `act-${index}-${place}.pdf`);
    const sizes = names.map(() => SIZE_BYTES);
    const { key, documents } = await addSending(stack, code, sizes, { names });
    const archive = bundleOf(documents, stack.office.timeZone);
    return deliveryOf(key, await archive.read(0, archive.sizeBytes), index);
  });
  const plainFiles = count * BUNDLED * 3;
  const { timed } = await measure(rig, { issue, deliveries, warmUps, rounds, plainFiles });
  const { talon, after, bare } = timed;
  return {
    rows: [
      {
        work: `Documents a second, in bundles of ${BUNDLED} × 200 kB`,
        talon: (count * rounds * BUNDLED) / talon.seconds,
        plain: (plainFiles * rounds) / bare.seconds,
        goal: { atLeast: 0.24, aim: 0.4 },
      },
    ],
    notes: [
      cpuNote('A bundle', talon, count * rounds),
      cpuNote(STILL_OWED, after, count * rounds),
      cpuNote('A bare 200 kB file', bare, plainFiles * rounds),
    ],
  };
}
