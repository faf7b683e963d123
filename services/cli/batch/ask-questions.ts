import { folderKey } from '../../domain/matching/folders.ts';
import type { PlanAnswer } from '../../office/operations/batch-plans.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { Output } from '../../platform/terminal/output.ts';
import { counted } from '../../platform/terminal/readable.ts';
import { askUntil } from '../confirm.ts';
import { readPlaces } from '../leaving/ask-choices.ts';
import { asWords, LEAVE_OUT, NOBODYS, type Answers, type FindClient } from './answers.ts';
import {
  clientWords,
  folderQuestions,
  folderWords,
  isNameable,
  isWhole,
  likelyWords,
  patternWords,
  type FolderQuestion,
  type PatternQuestion,
} from './questions.ts';

export interface Interview {
  output: Output;
  /** Each answer is added to these. */
  answers: Answers;
  findClient: FindClient;
  /** A dry run with the answers so far. */
  plan: () => Promise<PlanAnswer>;
}

const SKIP_ALL = 'skip all';

export function askYes(output: Output, prompt: string): Promise<boolean> {
  return askUntil(output, prompt, (answer) => {
    if (/^(y(es)?|no?|)$/i.test(answer)) return /^y/i.test(answer);
    throw new CommandError('usage', 'Expected yes or no.');
  });
}

function choose({ choices }: Answers, { paths }: FolderQuestion, client: string | null): void {
  choices.push(...paths.map((path) => ({ path, client })));
}

function give(answers: Answers, folder: FolderQuestion, client: string): void {
  if (isWhole(folder) || !isNameable(folder)) choose(answers, folder, client);
  else answers.folderNames.push({ name: folder.name, client });
}

/** Returns the folders that the person wants to be asked about one by one. */
async function askLikely(
  { output, answers }: Interview,
  folders: FolderQuestion[],
): Promise<FolderQuestion[]> {
  const { length } = folders;
  const width = String(length).length + 2;
  output.warn(
    '',
    length === 1
      ? 'This folder looks like this client:'
      : `These ${length} folders look like these ${counted(new Set(folders.map(({ clients }) => clients[0]!.code)).size, 'client')}:`,
    ...folders.map((folder, at) => `${String(at + 1).padStart(width)}. ${likelyWords(folder)}`),
  );
  const wrong = await askUntil(
    output,
    'Right? Type yes, "except 2 5-7", no to take them one by one, or press Enter to skip: ',
    (answer) => {
      if (answer === '') return null;
      if (/^y(es)?$/i.test(answer)) return [];
      const places = /^no?$/i.test(answer) ? 'all' : /^(?:yes,? )?except (\d.*)/i.exec(answer)?.[1];
      if (places) return readPlaces(places, length);
      throw new CommandError('usage', 'Expected yes, no, or "except" and numbers.');
    },
  );
  if (!wrong) return [];
  const disputed = folders.filter((_, at) => wrong.includes(at + 1));
  for (const folder of folders) {
    if (!disputed.includes(folder)) give(answers, folder, folder.clients[0]!.code);
  }
  return disputed;
}

/** False if the person has had enough of these questions. */
function askFolder(
  { output, answers, findClient }: Interview,
  folder: FolderQuestion,
): Promise<boolean> {
  output.warn(
    '',
    isWhole(folder)
      ? `The whole folder ${folder.name}/ looks like one client's. A client named here gets every file in it.`
      : `Whose is ${folderWords(folder)}?`,
    ...folder.clients.map((client, at) => `  #${at + 1}  ${clientWords(client)}`),
  );
  const pick = folder.clients.length > 0 ? '#1, ' : '';
  const prompt = `Type ${pick}a client's code, ${NOBODYS}, ${LEAVE_OUT}, ${SKIP_ALL}, or press Enter to skip: `;
  return askUntil(output, prompt, (answer) => {
    const words = asWords(answer);
    if (words === '' || words === SKIP_ALL) return words === '';
    if (words === LEAVE_OUT) choose(answers, folder, null);
    else if (words === NOBODYS) {
      if (!isNameable(folder)) throw new CommandError('usage', 'Rename this folder first.');
      answers.folderNames.push({ name: folder.name, client: null });
    } else {
      const client = words[0] === '#' ? folder.clients[+words.slice(1) - 1] : findClient(answer);
      if (!client) throw new CommandError('usage', `The list has no ${answer}.`);
      give(answers, folder, client.code);
      output.warn(`  -> ${clientWords(client)}`);
    }
    return true;
  });
}

async function askPattern(
  { output, answers }: Interview,
  question: PatternQuestion,
): Promise<void> {
  output.warn('', ...patternWords(question));
  const prompt = 'Match files by this pattern? Type yes, or press Enter to skip: ';
  if (await askYes(output, prompt)) answers.patterns.push(question.pattern);
}

/** Asks each question once, and plans again after an answer, which may settle or raise others. */
export async function askQuestions(interview: Interview, first: PlanAnswer): Promise<PlanAnswer> {
  const { patterns, folderNames, choices } = interview.answers;
  const countAnswers = (): number => patterns.length + folderNames.length + choices.length;
  const [askedNames, askedPatterns] = [new Set<string>(), new Set<string>()];

  async function askFolders(folders: FolderQuestion[]): Promise<void> {
    for (const { name } of folders) askedNames.add(folderKey(name));
    for (const folder of folders[0]!.likely ? await askLikely(interview, folders) : folders) {
      if (!(await askFolder(interview, folder))) return;
    }
  }

  for (let plan = first; ;) {
    const before = countAnswers();
    const folders = folderQuestions(plan.suggestions).filter(
      ({ name }) => !askedNames.has(folderKey(name)),
    );
    const likely = folders.filter((folder) => folder.likely);
    // A pattern of folders comes before the doubtful ones, since it may settle dozens of them.
    const pattern = plan.suggestions.patterns.find(
      ({ pattern }) =>
        !askedPatterns.has(pattern) && (folders.length === 0 || pattern.endsWith('/*')),
    );
    if (likely.length > 0) await askFolders(likely);
    else if (pattern) {
      askedPatterns.add(pattern.pattern);
      await askPattern(interview, pattern);
    } else if (folders.length > 0) await askFolders(folders);
    else return plan;
    if (countAnswers() > before) plan = await interview.plan();
  }
}
