import assert from 'node:assert/strict';
import { sql } from 'slonik';
import { verifyIndependently } from '../../proofs/second-verifier.ts';
import { waitFor } from '../../support/wait.ts';
import { fillYears } from '../fill-years.ts';
import { Meter } from '../processes.ts';
import { cpuNote, percentile, type Report } from '../report.ts';
import type { Rig } from '../rig.ts';

const SAMPLES = 50;
const DEADLINE_MS = 1_200_000;

/** Every filled event has an address, and so a commitment, which is more than a real journal has. */
export async function proofs(rig: Rig): Promise<Report> {
  const { stack, server, quick } = rig;
  const { api, database } = stack;
  const sealing = await fillYears(rig, quick ? 10_000 : 200_000);
  assert.ok(sealing);
  const events: number = await database.oneFirst(sql.unsafe`select max(size) from checkpoints`);

  const checking = new Meter(server);
  await checking.time(async () => {
    const { id } = (await api.post('/journal/runs', { kind: 'check' })).body;
    const ended = async () => {
      const { body } = await api.get(`/journal/runs/${id}`);
      return body.endedAt && body;
    };
    const { failure, size } = await waitFor(ended, 'the check', DEADLINE_MS);
    // The fill is back-dated, which the check reports only if it has found nothing else.
    assert.match(failure ?? '', /^$|was back-dated/);
    assert.equal(size, events);
  });

  const sample = await database.any(sql.unsafe`
    select id, sending_id from documents where kind = 'outgoing' order by id limit ${SAMPLES}
  `);
  async function time(paths: string[]) {
    const timesMs: number[] = [];
    for (const path of paths) {
      const startedAt = performance.now();
      // The last checkpoint makes the longest paths.
      const { body } = await api.get(`${path}/proof?checkpoint=${events}`);
      timesMs.push(performance.now() - startedAt);
      verifyIndependently(body);
    }
    return timesMs;
  }
  const ofDocuments = await time(sample.map(({ id }) => `/documents/${id}`));
  const ofSendings = await time(sample.map(({ sendingId }) => `/sendings/${sendingId}`));
  const among = `${events.toLocaleString('en')} events`;
  return {
    rows: [
      {
        work: `A document's proof among ${among}, p50, ms`,
        talon: percentile(ofDocuments, 50),
        goal: { atMost: 100 },
      },
      { work: '… p95, ms', talon: percentile(ofDocuments, 95), goal: { atMost: 100 } },
      {
        work: "A sending's proof, 7 documents, p50, ms",
        talon: percentile(ofSendings, 50),
        goal: { atMost: 100 },
      },
      { work: `A full check of ${among}, s`, talon: checking.seconds, goal: { atMost: 60 } },
      { work: 'Sealing them all, as after an upgrade, s', talon: sealing.seconds },
    ],
    notes: [
      cpuNote('Sealing 1,000 events', sealing, events / 1_000),
      cpuNote('Checking 1,000 events', checking, events / 1_000),
    ],
  };
}
