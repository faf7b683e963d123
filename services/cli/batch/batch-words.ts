import type { BatchRecord, TakenFile } from '../../domain/batches/batch-records.ts';
import { readableTime } from '../../platform/terminal/readable.ts';
import type { Wire } from '../office-api.ts';

type Batch = Wire<BatchRecord>;

const STATES: Record<Batch['state'], (batch: Batch) => string> = {
  open: () => 'It is not sent. To finish it, run its talon batch send again.',
  waiting: ({ id, secondsToUndo }) =>
    `Clients get it in ${secondsToUndo} s. Until then, undo it with: talon batch undo ${id}`,
  released: ({ id, releaseAt }) =>
    `Clients have had it since ${readableTime(releaseAt!)}. Take it back with: talon batch recall ${id}`,
  recalled: () => 'It is recalled, and its links are revoked.',
  undone: () => 'It is undone. No client saw any of it.',
};

/** For a key that is limited to some clients, and so cannot follow the advice above. */
const OTHERS_STATES: Partial<typeof STATES> = {
  open: () => 'It is not sent. This key cannot change it.',
  waiting: ({ secondsToUndo }) => `Clients get it in ${secondsToUndo} s. This key cannot undo it.`,
  released: ({ id, releaseAt }) =>
    `Clients have had it since ${readableTime(releaseAt!)}. This key can recall its documents only one by one: talon board --batch ${id}`,
};

export function batchWords(batch: Batch): string[] {
  const { id, name, files, planned, held, state } = batch;
  const count = state === 'undone' ? '' : `: ${files} of ${planned} files, and ${held} held back`;
  const words = (batch.changeable === false && OTHERS_STATES[state]) || STATES[state];
  return [`Batch ${id} (${name})${count}.`, words(batch)];
}

export function takenWords(taken: Wire<TakenFile>[]): string[] {
  if (taken.length === 0) return ['Nobody has taken a file.'];
  return [
    `Already taken, and out of reach: ${taken.length}`,
    ...taken.map(
      ({ name, client, clientName, account, whole, at }) =>
        `  ${name} -> ${client} ${clientName}, account ${account ?? '-'}, ` +
        (whole ? readableTime(at) : 'begun and not finished'),
    ),
  ];
}
