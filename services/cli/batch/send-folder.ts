import type { BatchRecord } from '../../domain/batches/batch-records.ts';
import type { PlannedFile } from '../../domain/batches/plan.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { Output } from '../../platform/terminal/output.ts';
import { counted } from '../../platform/terminal/readable.ts';
import type { CommandContext } from '../context.ts';
import type { OfficeApi } from '../office-api.ts';
import { loadClients } from './answers.ts';
import { askQuestions, askYes } from './ask-questions.ts';
import { batchWords } from './batch-words.ts';
import { planWords } from './plan-words.ts';
import { createPlanner, type Plan, type Planner, type PlanOptions } from './planner.ts';
import { saveAnswers } from './save-answers.ts';
import { uploadAll } from './upload-all.ts';
import { writeAnswers } from './write-answers.ts';

export interface SendOptions extends PlanOptions {
  dryRun?: true;
  all?: true;
  questions: boolean;
}

const HOW_TO_ANSWER =
  'To answer, run this at a terminal, or add --write-answers <file>, edit that file and give it as --answers.';

const hasQuestions = ({ suggestions: { folders, patterns } }: Plan): boolean =>
  folders.length + patterns.length > 0;

/** The plan after a person's answers. Undefined if there was nothing to ask. */
async function interview(
  api: OfficeApi,
  output: Output,
  { answers, dryRun }: Planner,
  first: Plan,
): Promise<Plan | undefined> {
  if (!hasQuestions(first)) return undefined;
  output.warn(
    'Some files have no client yet. Nothing is sent or saved until you have seen the plan.',
  );
  const findClient = await loadClients(api);
  const plan = await askQuestions({ output, answers, findClient, plan: dryRun }, first);
  output.warn('');
  return plan;
}

async function confirmPlan(output: Output, { files }: Plan, { answers }: Planner): Promise<void> {
  const going = files.filter(({ verdict }) => verdict === 'send');
  const clients = new Set(going.map(({ client }) => client)).size;
  const steps = [
    going.length > 0 && `send ${counted(going.length, 'file')} to ${counted(clients, 'client')}`,
    answers.patterns.length + answers.folderNames.length > 0 &&
      'save the answers for later batches',
  ].filter(Boolean);
  if (steps.length === 0) return;
  if (await askYes(output, `Now ${steps.join(', and ')}? Type yes, or press Enter to stop: `))
    return;
  throw new CommandError('unconfirmed', 'Nothing was changed.');
}

/** Ends with status 1 if any file is left for a person to look at. */
export async function sendFolder(
  { connect, output }: CommandContext,
  root: string,
  options: SendOptions,
): Promise<void> {
  const api = await connect();
  const planner = await createPlanner(api, root, options);
  const { dryRun = false, all: listAll = false, writeAnswers: questionsPath } = options;
  const asks =
    options.questions && output.isInteractive() && (options.answers ?? questionsPath) === undefined;

  function show(plan: Plan): void {
    const isLeft = ({ verdict }: PlannedFile): boolean => ['held', 'refused'].includes(verdict);
    if (plan.files.some(isLeft) || plan.missing.length > 0) process.exitCode = 1;
    const lines = planWords(plan, { listOutgoing: dryRun, listAll, faults: planner.faults });
    for (const line of lines) output.say(line);
    if (hasQuestions(plan) && !asks && questionsPath === undefined) output.say(HOW_TO_ANSWER);
  }

  const first = dryRun || asks ? await planner.dryRun() : undefined;
  const answered = first && asks ? await interview(api, output, planner, first) : undefined;
  if (first && dryRun) {
    show(answered ?? first);
    if (questionsPath !== undefined) {
      const hasNew = await writeAnswers(questionsPath, first, planner.answersFile);
      output.say(
        hasNew
          ? `The questions are in ${questionsPath}. Edit it, and give it as --answers.`
          : `No new question was added to ${questionsPath}.`,
      );
    }
    return output.result(
      answered ?? first,
      'A dry run: nothing was sent, and no answer was saved.',
    );
  }

  if (answered) {
    show(answered);
    await confirmPlan(output, answered, planner);
    // Before the batch is opened, so that the answers outlive a plan that has changed meanwhile.
    await saveAnswers(api, output, planner.answers);
  }
  const plan = await planner.open(answered);
  if (!answered) show(plan);
  const saved = planner.answersFile && (await saveAnswers(api, output, planner.answers));
  if (!plan.batch) return output.result({ ...plan, saved }, 'Nothing to send.');

  const { id } = plan.batch;
  const wanted = plan.files.filter(({ verdict, uploaded }) => verdict === 'send' && !uploaded);
  const failures = await uploadAll(api, id, planner.folder, wanted);
  for (const { path, message } of failures) output.warn(`talon: ${path}: ${message}`);
  if (failures.length > 0) process.exitCode = 1;
  const partial = String(failures.length > 0);
  const batch = await api.post<BatchRecord>(['batches', id, 'send'], undefined, { partial });
  output.result({ ...plan, saved, batch, failures }, ...batchWords(batch));
}
