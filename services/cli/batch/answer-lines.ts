import { CommandError } from '../../platform/terminal/command-error.ts';
import { revealHidden } from '../../platform/text/hidden-characters.ts';
import { readWhole } from './read-whole.ts';

const KINDS = ['folder', 'pattern', 'path', 'accounts'] as const;

/** `folder Ромашка = 007  # a remark`. Everything is text, so that 007 keeps its zeros. */
export interface AnswerLine {
  /** From 1. */
  number: number;
  kind: (typeof KINDS)[number];
  subject: string;
  /** Empty while the question is open. */
  answer: string;
}

export interface AnswersFile {
  path: string;
  text: string;
  lines: AnswerLine[];
}

const MAX_SLIPS_SHOWN = 10;
/** A subject with `=` in it, or with a space at either end, stands in quotes as a JSON string. */
const QUOTED = /^"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-f]{4})*"(?=\s*=)/iu;

export const slip = (found: string): CommandError => new CommandError('bad-answers', found);

/** Runs `read` on every line, and refuses the file with all the slips that it has thrown. */
export function readEach<Line extends { number: number }>(
  path: string,
  lines: readonly Line[],
  read: (line: Line) => void,
): void {
  const slips: string[] = [];
  for (const line of lines) {
    try {
      read(line);
    } catch (error) {
      if (!(error instanceof CommandError)) throw error;
      slips.push(`Line ${line.number}: ${error.message}`);
    }
  }
  if (slips.length === 0) return;
  const more = slips.length > MAX_SLIPS_SHOWN ? ` And ${slips.length - MAX_SLIPS_SHOWN} more.` : '';
  const found = `${path}: ${slips.slice(0, MAX_SLIPS_SHOWN).join(' ')}${more}`;
  throw new CommandError(
    'bad-answers',
    found,
    'Nothing was sent. Mend the file, and run this again.',
  );
}

function parseLine(text: string): Omit<AnswerLine, 'number'> {
  const word = text.split(/\s/, 1)[0]!;
  const kind = KINDS.find((each) => each === word.toLowerCase());
  if (!kind)
    throw slip(`Expected ${KINDS.join(', ')} or # at the start, not "${word.slice(0, 40)}".`);
  const rest = text.slice(word.length).trim();
  const quoted = QUOTED.exec(rest)?.[0];
  const sign = rest.indexOf('=', quoted?.length);
  if (sign < 1) throw slip(`Expected: ${kind} <which> = <answer>.`);
  const subject = quoted ? (JSON.parse(quoted) as string) : rest.slice(0, sign).trim();
  const tail = rest.slice(sign + 1);
  // At a terminal #1 picks a client. Here it would pass for a remark, and the answer would be lost.
  if (/^\s*#\d/.test(tail)) throw slip("Expected the client's code, with no # before it.");
  return { kind, subject, answer: tail.split('#', 1)[0]!.trim() };
}

export function parseAnswers(path: string, text: string): AnswersFile {
  const lines: AnswerLine[] = [];
  const written = text
    .split(/\r\n|\r|\n/)
    .map((line, at) => ({ number: at + 1, line: line.trim() }));
  readEach(path, written, ({ number, line }) => {
    if (line !== '' && !line.startsWith('#')) lines.push({ number, ...parseLine(line) });
  });
  return { path, text, lines };
}

export async function readAnswersFile(path: string): Promise<AnswersFile> {
  const bytes = await readWhole(path);
  let text;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const advice = 'Save it as UTF-8. In Notepad, that is under File, Save as, Encoding.';
    throw new CommandError('bad-answers', `${path} is not UTF-8 text.`, advice);
  }
  // A save that failed must not drop the lines that leave files out.
  if (text.trim() === '') throw slip(`${path} is empty.`);
  return parseAnswers(path, text);
}

/** A line break in a name must not start a line of its own, so hidden characters are spelt out. */
export function formatLine(
  { kind, subject, answer }: Omit<AnswerLine, 'number'>,
  remark?: string,
): string {
  const isPlain = !/=|^["\s]|\s$/.test(subject) && revealHidden(subject) === subject;
  const line = `${kind} ${isPlain ? subject : JSON.stringify(subject)} = ${answer}`;
  return revealHidden(remark ? `${line}    # ${remark}` : line);
}
