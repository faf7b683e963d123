import { posix } from 'node:path';
import { ACCOUNT_NUMBER } from '../../domain/directory/account-handle.ts';
import { chosenAccounts } from '../../domain/documents/chosen-accounts.ts';
import { folderKey } from '../../domain/matching/folders.ts';
import { pattern } from '../../domain/batches/pattern.ts';
import { scopesOf } from '../../domain/matching/scopes.js';
import { displayName } from '../../domain/plain-name.ts';
import { readEach, slip, type AnswerLine, type AnswersFile } from './answer-lines.ts';
import {
  asWords,
  LEAVE_OUT,
  noAnswers,
  NOBODYS,
  type Answers,
  type FindClient,
} from './answers.ts';

export interface Known {
  /** The chosen folder's own name. */
  folder: string;
  paths: readonly string[];
  findClient: FindClient;
}

const pathKey = (path: string): string => posix.normalize(path).normalize().replace(/\/$/, '');

/** The answers of a file, each checked against the folder and the office's clients. */
export function readAnswers(file: AnswersFile, { folder, paths, findClient }: Known): Answers {
  const answers = noAnswers();
  const scopes = [...new Set(paths.flatMap(scopesOf))];
  const byPath = new Map(scopes.map((scope) => [pathKey(scope), scope]));
  const byName = Map.groupBy(
    scopes.filter((scope) => scope === '' || scope.endsWith('/')),
    (scope) => folderKey(posix.basename(scope) || folder),
  );
  const said = new Map<string, { value: string; number: number }>();

  /** False for an answer that an earlier line gave. Two that differ are a slip. */
  function isNew({ number }: AnswerLine, topic: string, value: unknown): boolean {
    const earlier = said.get(topic);
    if (earlier && earlier.value !== String(value))
      throw slip(`Line ${earlier.number} gives this another answer.`);
    if (!earlier) said.set(topic, { value: String(value), number });
    return !earlier;
  }

  function scopeOf(subject: string): string {
    const scope =
      byPath.get(pathKey(subject)) ?? byPath.get(pathKey(subject.replaceAll('\\', '/')));
    if (scope === undefined) throw slip(`The batch has no file or folder "${subject}".`);
    return scope;
  }

  function choose(line: AnswerLine, path: string, client: string | null): void {
    if (isNew(line, `path ${path}`, client ?? LEAVE_OUT)) answers.choices.push({ path, client });
  }

  const readers: Record<AnswerLine['kind'], (line: AnswerLine, words: string) => void> = {
    folder(line, words) {
      const key = folderKey(line.subject);
      const found = byName.get(key);
      if (!found) throw slip(`The batch has no folder named "${line.subject}".`);
      const client = words === LEAVE_OUT || words === NOBODYS ? null : findClient(line.answer).code;
      if (!isNew(line, `folder ${key}`, client ?? words)) return;
      if (words === LEAVE_OUT) return found.forEach((path) => choose(line, path, null));
      const { data: name, error } = displayName.safeParse(line.subject.replace(/\/$/, ''));
      if (error) throw slip(`The name ${error.issues[0]!.message}.`);
      answers.folderNames.push({ name, client });
    },
    pattern(line, words) {
      if (words !== 'yes' && words !== 'no')
        throw slip(`Expected yes or no, not "${line.answer}".`);
      const { data: text, error } = pattern.safeParse(line.subject);
      if (error) throw slip(`The pattern ${error.issues[0]!.message}.`);
      if (isNew(line, `pattern ${text}`, words) && words === 'yes') answers.patterns.push(text);
    },
    path(line, words) {
      if (words === NOBODYS) throw slip(`Expected a client's code, or ${LEAVE_OUT}.`);
      choose(
        line,
        scopeOf(line.subject),
        words === LEAVE_OUT ? null : findClient(line.answer).code,
      );
    },
    accounts(line, words) {
      const ids = words.split(/[ ,;]+/).map((id) => (ACCOUNT_NUMBER.test(id) ? Number(id) : NaN));
      if (!chosenAccounts.safeParse(ids).success)
        throw slip("Expected accounts' numbers, as in: talon account list <client>.");
      const path = scopeOf(line.subject);
      if (isNew(line, `accounts ${path}`, ids)) answers.accounts.set(path, ids);
    },
  };

  readEach(file.path, file.lines, (line) => {
    if (line.answer !== '') readers[line.kind](line, asWords(line.answer));
    // No question is written for accounts, and without them the file would go to every account.
    else if (line.kind === 'accounts') throw slip('Name the accounts, or remove the line.');
  });
  return answers;
}
