import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { addDocument, addRecipient, tapForLink } from '../../support/deliveries.ts';
import { Connection } from '../connection.ts';
import { megabytesInUse, Meter } from '../processes.ts';
import { byProcess, cpuNote, percentile, type Report } from '../report.ts';
import { addDocuments, noticesSent, prepareMany, type Rig } from '../rig.ts';

const SIZE_BYTES = 5_000_000;
/** A megabit a second each, so that a thousand of them fill a gigabit port. */
const BYTES_PER_SECOND = 125_000;
const ACCOUNTS = 50;
const TAP_PAUSE_MS = 50;
const TAPS_PER_MEMORY_READING = 10;

const availableMegabytes = () =>
  (Number(/MemAvailable:\s+(\d+)/.exec(readFileSync('/proc/meminfo', 'utf8'))![1]) * 1024) / 1e6;

async function downloadSlowly(url: string, expectedCrc: number) {
  const connection = await Connection.open(url);
  const { header } = await connection.call(new URL(url).pathname, { method: 'POST', status: 303 });
  let crc = 0;
  const sink = { update: (piece: Buffer) => (crc = crc32(piece, crc)) };
  const { received } = await connection.call(header('location')[0], {
    sink,
    bytesPerSecond: BYTES_PER_SECOND,
  });
  connection.close();
  assert.deepEqual([received, crc], [SIZE_BYTES, expectedCrc], 'the length and the checksum');
}

/** Many slow readers at once, and how long a tap takes meanwhile. */
export async function slowDownloads({ stack, server, quick }: Rig): Promise<Report> {
  const count = quick ? 100 : 1_000;
  const recipients = await prepareMany(ACCOUNTS, () => addRecipient(stack));
  // Each document has a link for every account, which spares the disk 5 GB.
  const { code } = recipients[0];
  await prepareMany(ACCOUNTS - 1, async (index) => {
    const invitation = await stack.api.post(`/clients/${code}/invitations`);
    await recipients[index + 1].chat.send(`/start ${invitation.body.code}`);
  });
  const documents = await addDocuments(stack, code, count / ACCOUNTS, SIZE_BYTES);
  const crcs = documents.map(({ bytes }) => crc32(bytes));
  const links = await prepareMany(count, (index) =>
    recipients[index % ACCOUNTS].issue(documents[Math.floor(index / ACCOUNTS)].id),
  );

  const tapper = await stack.boundClient();
  const tapped = await prepareMany(quick ? 200 : 600, () => addDocument(stack, tapper.code, 1_000));
  await noticesSent(stack);
  for (const { id } of tapped.splice(0, 100)) await tapForLink(tapper.chat, `doc:${id}`);

  const meter = new Meter(server);
  const timesMs: number[] = [];
  const before = availableMegabytes();
  let least = before;
  const usedBefore = megabytesInUse(server);
  const addedMegabytes: Record<string, number> = {};
  async function tapMeanwhile() {
    for (const [index, { id }] of tapped.entries()) {
      const startedAt = performance.now();
      await tapForLink(tapper.chat, `doc:${id}`);
      timesMs.push(performance.now() - startedAt);
      least = Math.min(least, availableMegabytes());
      if (index % TAPS_PER_MEMORY_READING === 0) {
        for (const [name, used] of Object.entries(megabytesInUse(server))) {
          addedMegabytes[name] = Math.max(addedMegabytes[name] ?? 0, used - usedBefore[name]);
        }
      }
      await sleep(TAP_PAUSE_MS);
    }
  }
  await meter.time(async () => {
    const downloads: Promise<void>[] = [];
    for (const [index, { url }] of links.entries()) {
      downloads.push(downloadSlowly(url, crcs[Math.floor(index / ACCOUNTS)]));
      await sleep(4);
    }
    await Promise.all([...downloads, tapMeanwhile()]);
  });

  return {
    rows: [
      {
        work: `${count} slow downloads of 5 MB, all whole: MB added`,
        talon: Object.values(addedMegabytes).reduce((sum, megabytes) => sum + megabytes),
        goal: { atMost: 108, aim: 54 },
      },
      {
        work: "… with the kernel's buffers and the client, MB",
        talon: before - least,
        goal: { atMost: 2_000 },
      },
      { work: '… tap to link meanwhile, p50, ms', talon: percentile(timesMs, 50) },
      {
        work: '… tap to link meanwhile, p99, ms',
        talon: percentile(timesMs, 99),
        goal: { atMost: 100, aim: 30 },
      },
    ],
    notes: [
      cpuNote('A slow download', meter, count),
      `Memory added by the slow downloads, MB: ${byProcess(addedMegabytes)}.`,
    ],
  };
}
