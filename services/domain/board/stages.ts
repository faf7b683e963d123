import { z } from 'zod';

/** The `stage` type of the schema, whose view `document_stages` decides a document's. */
export const STAGES = [
  'waiting',
  'no-account',
  'blocked',
  'notified',
  'issued',
  'spent',
  'paper',
  'sent',
  'confirmed',
  'recalled',
  'superseded',
  'deleted',
] as const;
export const stage = z
  .enum(STAGES)
  .describe(
    '`spent`: the link was used up, and the server did not see the transfer finish. ' +
      '`paper`: staff state that they handed it over on paper. ' +
      '`deleted`: retention took the file before anyone collected it.',
  );
export type Stage = z.output<typeof stage>;

/** Still offered, and not known to have been handed over. */
export const OUTSTANDING: readonly Stage[] = STAGES.slice(0, STAGES.indexOf('paper'));

/** Nothing is left to do. Furthest first. */
export const COLLECTED: readonly Stage[] = ['confirmed', 'sent', 'paper'];

/** No longer offered, so neither done nor to do. */
export const WITHDRAWN: readonly Stage[] = ['recalled', 'superseded', 'deleted'];

export const stageFilter = z.enum([...STAGES, 'outstanding', 'behind', 'stuck']);

export const obstacle = z.enum(['no-account', 'blocked']);

export const lastFailure = z
  .enum([
    'invitation-refused',
    'notice-refused',
    'paused',
    'link-undelivered',
    'download-broke',
    'recall-untold',
  ])
  .describe(
    'What last kept an outstanding document from the client. `invitation-refused`: it has no account, ' +
      "and an invitation's address refuses mail. `paused`: a tap met the pause after " +
      "a restore. `link-undelivered`: Telegram did not accept the newest link's message. " +
      '`recall-untold`: an account that may hold a recalled file could not be told of the recall.',
  );
export type LastFailure = z.output<typeof lastFailure>;

export const handover = z
  .enum(['none', 'begun', 'uncertain', 'sent', 'confirmed'])
  .describe(
    'How far the file has got, whatever its stage, and to any account, even one that it is no ' +
      'longer for. `uncertain`: the file may have left, and the server did not see the transfer finish.',
  );
export type Handover = z.output<typeof handover>;

export type StageCounts = Record<Stage, number>;

export function countOf(counts: StageCounts, stages: readonly Stage[]): number {
  return stages.reduce((sum, each) => sum + counts[each], 0);
}

/** The stages of a request's items, which are on the board beside documents. The first two are outstanding. */
export const ITEM_STAGES = ['returned', 'asked', 'answered', 'accepted'] as const;
export type ItemStage = (typeof ITEM_STAGES)[number];

export const isItemStage = (each: string): each is ItemStage =>
  (ITEM_STAGES as readonly string[]).includes(each);
