import { basename, resolve } from 'node:path';
import type { BatchRecord } from '../../domain/batches/batch-records.ts';
import { pattern } from '../../domain/batches/pattern.ts';
import type { PlannedFile } from '../../domain/batches/plan.ts';
import { saidOf } from '../../domain/matching/scopes.js';
import type { PlanAnswer } from '../../office/operations/batch-plans.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { CsvOptions } from '../csv-options.ts';
import type { OfficeApi, Wire } from '../office-api.ts';
import { wordsOf, type WordsOptions } from '../sending-words.ts';
import { readAnswersFile, type AnswersFile } from './answer-lines.ts';
import { loadClients, noAnswers, type Answers } from './answers.ts';
import { listFolder } from './list-folder.ts';
import { readAnswers } from './read-answers.ts';
import { readFolder, type ReadFolder } from './read-folder.ts';
import { readWhole } from './read-whole.ts';

export interface PlanOptions extends CsvOptions, WordsOptions {
  titleColumn?: string;
  noteColumn?: string;
  manifest?: string;
  pattern?: string[];
  answers?: string;
  writeAnswers?: string;
  name?: string;
  changed: string;
  resendRecalled?: true;
}

export type Plan = PlanAnswer & { batch?: Wire<BatchRecord> | null };

export interface Planner {
  folder: ReadFolder;
  faults: ReadonlyMap<string, string>;
  answersFile: AnswersFile | undefined;
  /** Each plan is made with what these hold by then. */
  answers: Answers;
  dryRun: () => Promise<Plan>;
  /** Opens the batch. Given a plan that a person has agreed to, it opens that one or none. */
  open: (agreed?: Plan) => Promise<Plan>;
}

function checkPattern(text: string): string {
  const { data, error } = pattern.safeParse(text);
  if (error) throw new CommandError('usage', `The pattern ${text} ${error.issues[0]!.message}.`);
  return data;
}

/** Reads all that a plan is made from. What a person typed is checked first, since hashing is slow. */
export async function createPlanner(
  api: OfficeApi,
  root: string,
  options: PlanOptions,
): Promise<Planner> {
  const { encoding, codeColumn, titleColumn, noteColumn, changed, resendRecalled } = options;
  const ownName = basename(resolve(root));
  const patterns = (options.pattern ?? []).map(checkPattern);
  if ((titleColumn ?? noteColumn) !== undefined && options.manifest === undefined) {
    throw new CommandError('usage', 'A column of titles or notes needs --manifest.');
  }
  const table = options.manifest === undefined ? undefined : await readWhole(options.manifest);
  const manifest = table && {
    content: table.toString('base64'),
    encoding,
    codeColumn,
    titleColumn,
    noteColumn,
  };
  const answersFile =
    options.answers === undefined ? undefined : await readAnswersFile(options.answers);
  const ownFiles = [options.manifest, options.answers, options.writeAnswers];
  const list = await listFolder(
    root,
    ownFiles.filter((path) => path !== undefined),
  );
  const answers = answersFile
    ? readAnswers(answersFile, {
        folder: ownName,
        paths: list.paths,
        findClient: await loadClients(api),
      })
    : noAnswers();
  const folder = await readFolder(root, list);
  const ignored = list.ignored.map((path, at): PlannedFile => ({
    number: list.paths.length + at,
    path,
    verdict: 'ignored',
    reason: 'system-file',
  }));

  async function post(
    path: string,
    more: { name?: string; digest?: string | undefined } = {},
  ): Promise<Plan> {
    // A plan that was agreed to stays as it is. A file that has changed since fails its upload.
    if (more.digest === undefined) await folder.markGrowing();
    const files = folder.files.map((file) => ({
      ...file,
      accounts: saidOf(answers.accounts, file.path),
    }));
    const plan = await api.post<Plan>([path], {
      ...{ files, folder: ownName, manifest, changed, resendRecalled },
      ...wordsOf(options),
      patterns: [...patterns, ...answers.patterns],
      folderNames: answers.folderNames,
      choices: answers.choices,
      ...more,
    });
    return { ...plan, files: [...plan.files, ...ignored] };
  }

  return {
    folder,
    faults: list.faults,
    answersFile,
    answers,
    dryRun: () => post('batch-plans'),
    open: (agreed) =>
      post('batches', { name: options.name ?? (ownName || 'batch'), digest: agreed?.digest }),
  };
}
