import { z } from 'zod';
import { hold, listHolds } from '../../domain/access/holds.ts';
import {
  backupRun,
  findBackupRun,
  listBackupRuns,
  requestBackup,
} from '../../domain/backups/backup-runs.ts';
import { pause, readPause, resume } from '../../domain/backups/pause.ts';
import { readRemainingSteps, remainingStep } from '../../domain/backups/remaining-steps.ts';
import { operation } from '../operation.ts';
import { Problem } from '../problems.ts';
import { next, pageQuery, serialNumber } from './fields.ts';

export const backupOperations = [
  operation({
    id: 'requestBackup',
    summary: 'Ask for a backup now',
    method: 'post',
    path: '/backups',
    right: 'manage-appliance',
    body: z.strictObject({
      newRepository: z
        .boolean()
        .default(false)
        .describe('Start a new repository if the old one has vanished.'),
    }),
    status: 201,
    answer: backupRun,
    handle: ({ body, permit }, { database }) => requestBackup(database, permit, body),
  }),
  operation({
    id: 'listBackups',
    summary: 'List the backups, upkeeps and drills, newest first',
    method: 'get',
    path: '/backups',
    right: 'read-appliance',
    query: pageQuery(serialNumber),
    status: 200,
    answer: z.object({ backups: z.array(backupRun), next }),
    async handle({ query }, { database }) {
      const { items, next } = await listBackupRuns(database, query);
      return { backups: items, next };
    },
  }),
  operation({
    id: 'getBackup',
    summary: 'See how a backup is going',
    method: 'get',
    path: '/backups/{id}',
    right: 'read-appliance',
    params: z.object({ id: serialNumber }),
    status: 200,
    answer: backupRun,
    problems: ['unknown-backup'],
    async handle({ params: { id } }, { database }) {
      const run = await findBackupRun(database, id);
      if (!run) throw new Problem('unknown-backup', `No backup has the id ${id}.`);
      return run;
    },
  }),
  operation({
    id: 'getPause',
    summary: 'See whether a restore has paused links and notices, and what to redo',
    method: 'get',
    path: '/pause',
    right: 'read',
    status: 200,
    answer: z.object({
      pause: pause.nullable(),
      remaining: z.array(remainingStep).describe('Those of `undone` that are still to be redone.'),
      held: z
        .array(hold)
        .describe(
          'The members and keys that wait to be confirmed, even after the pause. Only an admin of the whole office sees them.',
        ),
    }),
    async handle({ permit }, { database }) {
      const pause = await readPause(database, permit);
      const remaining = pause ? [...(await readRemainingSteps(database, permit))] : [];
      return { pause, remaining, held: await listHolds(database, permit) };
    },
  }),
  operation({
    id: 'resume',
    summary: 'Let links and notices go out again after a restore',
    method: 'delete',
    path: '/pause',
    right: 'manage-appliance',
    status: 204,
    async handle({ permit }, { database }) {
      await resume(database, permit);
    },
  }),
];
