import { resolve } from 'node:path';
import { explainFile } from '../../domain/batches/plan-wording.ts';
import type { PlanAnswer } from '../../office/operations/batch-plans.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import { revealHidden } from '../../platform/text/hidden-characters.ts';
import { saveFile } from '../save-file.ts';
import { formatLine, type AnswerLine, type AnswersFile } from './answer-lines.ts';
import { LEAVE_OUT, NOBODYS } from './answers.ts';
import { heldElsewhere } from './held-words.ts';
import {
  doubtWords,
  folderQuestions,
  isNameable,
  isWhole,
  likelyWords,
  patternWords,
  type FolderQuestion,
} from './questions.ts';

const HEADING = [
  '# Answers for talon batch send. Check those that are filled in, and type the others after the =.',
  '# An empty answer leaves its files held. Text after a # is a remark. Save the file as UTF-8.',
  '#',
  `#   folder <name> = <code> | ${NOBODYS} | ${LEAVE_OUT}     a code or ${NOBODYS} is saved for the office`,
  '#   pattern <pattern> = yes | no                      yes is saved for the office',
  `#   path <file or folder> = <code> | ${LEAVE_OUT}        for this run; the path . is everything`,
  '#   accounts <file or folder> = <id>, <id>            only these accounts of the client get it',
];

/** An empty answer has its words `above` it, since people type at the end of a line. */
type Question = Omit<AnswerLine, 'number'> & { remark?: string; above?: string[] };

function aboutFolder(folder: FolderQuestion): Question[] {
  const told = folder.likely
    ? { answer: folder.clients[0]!.code, remark: likelyWords(folder) }
    : { answer: '', above: [doubtWords(folder)] };
  const byName: Question = { kind: 'folder', subject: folder.name, ...told };
  if (isWhole(folder)) {
    const above = [doubtWords(folder), 'Name the client who gets every file in it:'];
    return [
      { kind: 'path', subject: '.', answer: '', above },
      { ...byName, above: [`Or type ${NOBODYS}, and each file goes by its own path:`] },
    ];
  }
  if (isNameable(folder)) return [byName];
  return folder.paths.map((subject) => ({ kind: 'path', subject, ...told }));
}

/** The open questions of a plan, less those that `earlier` has a line for. */
function questionLines(plan: PlanAnswer, earlier: readonly AnswerLine[] = []): string[] {
  const folders = folderQuestions(plan.suggestions);
  const sections: Record<string, Question[]> = {
    'Folders that look like clients': folders.filter(({ likely }) => likely).flatMap(aboutFolder),
    'Folders in doubt': folders.filter(({ likely }) => !likely).flatMap(aboutFolder),
    Patterns: plan.suggestions.patterns.map((each) => ({
      kind: 'pattern',
      subject: each.pattern,
      answer: each.likely ? 'yes' : '',
      above: patternWords(each),
    })),
    // A signature follows its file, and a file with a client is held for what no answer mends.
    'Other files with no client': heldElsewhere(plan)
      .filter(({ client, suggested, signs }) => (client ?? suggested ?? signs) === undefined)

      .map((file): Question => {
        const above = file.reason === 'no-rule' ? [] : [explainFile(file, 'en')];
        return { kind: 'path', subject: file.path, answer: '', above };
      }),
  };
  const known = new Set(earlier.map(({ kind, subject }) => kind + subject));
  return Object.entries(sections).flatMap(([title, questions]) => {
    const lines = questions
      .filter(({ kind, subject }) => !known.has(kind + subject))
      .flatMap(({ above = [], remark, ...line }) => [
        ...above.map((text) => `# ${revealHidden(text)}`),
        formatLine(line, remark),
      ]);
    return lines.length > 0 ? ['', `# ${title}`, ...lines] : [];
  });
}

/** Writes the answers that the plan was made with, and below them the questions still open. True if there are any. */
export async function writeAnswers(
  path: string,
  plan: PlanAnswer,
  earlier: AnswersFile | undefined,
): Promise<boolean> {
  const questions = questionLines(plan, earlier?.lines);
  const head = earlier ? earlier.text.trimEnd().split(/\r\n|\r|\n/) : HEADING;
  // The mark and the line ends are those that every version of Notepad reads rightly.
  const text = `\ufeff${[...head, ...questions, ''].join('\r\n')}`;
  const advice = 'Name another file, or give this one as --answers too, to add to it.';
  await saveFile(path, (write) => write(text), {
    replaces: earlier !== undefined && resolve(earlier.path) === resolve(path),
    taken: new CommandError('bad-file', `${path} exists, and may hold somebody's answers.`, advice),
  });
  return questions.length > 0;
}
