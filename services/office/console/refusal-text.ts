import { InputProblem, Problem, type Fault } from '../problems.ts';
import { FAULT_WORDING } from './fault-wording.ts';
import type { Reader } from './page.ts';
import { PROBLEM_WORDING } from './problem-wording.ts';

const FAULTS_TOLD = 10;

/** A refusal that a page has put better than its kind does. Its message is in the reader's language. */
export class WordedProblem extends Problem {}

function faultSentence({ language, formats }: Reader, fault: Fault): string[] {
  const words = FAULT_WORDING[language];
  const { path, code, origin } = fault;
  const most = Number(fault.maximum);
  if (origin === 'file') return [words.limit(formats.size(most))];
  const [list, row] = path;
  const last = path.findLast((part) => typeof part === 'string');
  const key = list === 'contacts' && last === 'name' ? 'contactName' : last;
  if (!key || !Object.hasOwn(words.fields, key)) return [];
  const [label, expected] = words.fields[key]!;
  const field = list === 'contacts' && key !== list ? words.contact(Number(row) + 1, label) : label;
  const bySize: Record<string, string> = {
    'too_small string': words.empty,
    'too_big string': words.tooLong(most),
    'too_big array': words.tooMany(most),
  };
  return [`${field}: ${bySize[`${code} ${origin}`] ?? expected}.`];
}

/** A sentence for each faulty field that a person fills in. */
export function faultSentences(reader: Reader, problem: Problem): string[] {
  if (!(problem instanceof InputProblem) || problem.kind === 'unknown-route') return [];
  const byField = Map.groupBy(problem.faults.slice(0, FAULTS_TOLD), ({ path }) => path.join());
  const faults = [...byField.values()].map(([first]) => first!);
  return [...new Set(faults.flatMap((fault) => faultSentence(reader, fault)))];
}

export function refusalText(reader: Reader, problem: Problem): string {
  if (problem instanceof WordedProblem) return problem.message;
  return [PROBLEM_WORDING[reader.language][problem.kind], ...faultSentences(reader, problem)].join(
    ' ',
  );
}
