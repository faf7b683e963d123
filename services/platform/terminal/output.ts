import { OperatorError } from '../operator-error.ts';
import { revealHidden } from '../text/hidden-characters.ts';
import { CommandError } from './command-error.ts';

type Cell = string | number | null | undefined;

export interface Listing<Row> {
  /** The list's name in JSON, as in the API. */
  member: string;
  /** By heading. Put free text last, where its width cannot bend the table. */
  columns: Record<string, (row: Row) => Cell>;
  whenEmpty: string;
}

/** Everything that a command prints goes through here, so no name can steer the terminal. */
export interface Output {
  /** Lines for a person, left out of JSON. */
  say(...lines: string[]): void;
  /** The command's one result: the value as JSON, or the lines. */
  result(value: object, ...lines: string[]): void;
  /** Prints page by page, so a long list needs little memory. */
  list<Row extends object>(
    pages: AsyncIterable<Row[]> | Iterable<Row[]>,
    listing: Listing<Row>,
  ): Promise<void>;
  /** On stderr, and left out of JSON. */
  warn(...lines: (string | undefined)[]): void;
  failure(error: unknown): Promise<void>;
  /** Whether a person, and not a script or a pipe, is at both ends. */
  isInteractive(): boolean;
}

const asText = (lines: readonly (string | undefined)[]): string =>
  lines.map((line) => (line === undefined ? '' : `${revealHidden(line)}\n`)).join('');
const asJson = (value: object): string => revealHidden(JSON.stringify(value));

/** Resolves once the reader has taken the text. A reader that has had enough, as `head`, ends us. */
function print(text: string): Promise<void> {
  process.stdout.once('error', endQuietly);
  return new Promise((resolve) => {
    process.stdout.write(text, (error) => {
      if (error) return;
      process.stdout.off('error', endQuietly);
      resolve();
    });
  });
}

function endQuietly(error: NodeJS.ErrnoException): never {
  if (error.code === 'EPIPE') process.exit(0);
  throw error;
}

async function printJsonList(
  pages: AsyncIterable<object[]> | Iterable<object[]>,
  member: string,
): Promise<void> {
  let count = 0;
  const opening = `{"${member}":[`;
  for await (const rows of pages) {
    await print(rows.map((row) => `${count++ === 0 ? opening : ','}\n${asJson(row)}`).join(''));
  }
  await print(count === 0 ? `${opening}]}\n` : '\n]}\n');
}

async function printTable<Row>(
  pages: AsyncIterable<Row[]> | Iterable<Row[]>,
  { columns, whenEmpty }: Listing<Row>,
): Promise<void> {
  const widths: number[] = [];
  for await (const rows of pages) {
    if (rows.length === 0) continue;
    const table = rows.map((row) =>
      Object.values(columns).map((cell) => revealHidden(String(cell(row) ?? '-'))),
    );
    if (widths.length === 0) table.unshift(Object.keys(columns));
    for (const cells of table) {
      cells.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)));
    }
    const padded = table.map((cells) => cells.map((cell, index) => cell.padEnd(widths[index]!)));
    await print(asText(padded.map((cells) => cells.join('  ').trimEnd())));
  }
  if (widths.length === 0) await print(asText([whenEmpty]));
}

async function explain(error: unknown): Promise<CommandError> {
  if (error instanceof CommandError) return error;
  if (error instanceof OperatorError) return new CommandError('operator', error.message);
  const { summariseError } = await import('../service/logging.ts');
  return new CommandError('fault', `Unexpected fault: ${JSON.stringify(summariseError(error))}`);
}

export function createOutput(wantsJson: () => boolean): Output {
  return {
    say(...lines) {
      if (!wantsJson()) process.stdout.write(asText(lines));
    },
    result(value, ...lines) {
      process.stdout.write(wantsJson() ? `${asJson(value)}\n` : asText(lines));
    },
    list: (pages, listing) =>
      wantsJson() ? printJsonList(pages, listing.member) : printTable(pages, listing),
    warn(...lines) {
      if (!wantsJson()) process.stderr.write(asText(lines));
    },
    isInteractive: () =>
      !wantsJson() && [process.stdin, process.stdout, process.stderr].every(({ isTTY }) => isTTY),
    async failure(thrown) {
      const error = await explain(thrown);
      // Only an operator's error is ours throughout, and so may span lines.
      const found = thrown instanceof OperatorError ? error.message.split('\n') : [error.message];
      process.stderr.write(
        wantsJson() ? `${asJson({ error })}\n` : `talon: ${asText([...found, error.advice])}`,
      );
    },
  };
}
