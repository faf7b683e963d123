import { readFileSync } from 'node:fs';
import { parseDocument, visit, type Document, type YAMLError } from 'yaml';
import { MAYBE_THOUSANDS } from './quantities.ts';

export type YamlRead = { content: unknown } | { faults: string[] };

/** An editor may show these as the end of a line, while to YAML a comment goes on past them. */
const CONTROL = /(?!\t)[\p{Cc}\p{Zl}\p{Zp}]/u;
const INVISIBLE_OUTSIDE_COMMENT = /^[^#]*?(\p{Cf})/u;
const SAVE_AS_UTF8 = 'save the file as plain text in UTF-8';

function hiddenCharacterFault(lines: string[]): string | undefined {
  for (const [index, line] of lines.entries()) {
    const hidden = CONTROL.exec(line)?.[0] ?? INVISIBLE_OUTSIDE_COMMENT.exec(line)?.[1];
    if (hidden === undefined) continue;
    const code = hidden.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
    const advice = hidden === '\0' ? SAVE_AS_UTF8 : 'type the line again';
    return `line ${index + 1} holds the invisible character U+${code}; ${advice}`;
  }
  return undefined;
}

function syntaxFault({ code, message, linePos }: YAMLError, lines: string[]): string {
  const line = linePos?.[0].line ?? 1;
  if (code === 'MULTIPLE_DOCS') {
    return `a second YAML document begins at line ${line}; remove the "---" or "..." before it`;
  }
  const found = JSON.stringify(lines[line - 1]?.slice(0, 80) ?? '');
  const mayBeIndent = code === 'BLOCK_AS_IMPLICIT_KEY' || code === 'MULTILINE_IMPLICIT_KEY';
  const advice = mayBeIndent ? '; check the indentation there, and the space after each colon' : '';
  return `${message.split(':\n')[0]}: ${found}${advice}`;
}

/** YAML makes 1 of `1.000`, and 8 or 10 of `010`. As text, they are refused where a number is due. */
function keepDoubtfulNumbersAsText(document: Document): void {
  visit(document, {
    Scalar(_key, node) {
      const { value, source = '' } = node;
      const isDoubtful = MAYBE_THOUSANDS.test(source) || /^[-+]?0\d/.test(source);
      if (typeof value === 'number' && isDoubtful) node.value = source;
    },
  });
}

/** Reads a file that a person wrote, as their editor showed it to them. */
export function readYaml(file: string): YamlRead {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { message } = error as Error;
    const cause = error instanceof TypeError ? ` as UTF-8; ${SAVE_AS_UTF8}` : `: ${message}`;
    return { faults: [`cannot be read${cause}`] };
  }
  // The parser knows neither a lone CR nor the no-break spaces of text copied from a web page.
  const lines = text.replace(/\p{Zs}/gu, ' ').split(/\r\n?|\n/);
  const hidden = hiddenCharacterFault(lines);
  if (hidden) return { faults: [hidden] };

  const document = parseDocument(lines.join('\n'));
  const errors = [...document.errors, ...document.warnings];
  if (errors.length > 0) return { faults: errors.map((error) => syntaxFault(error, lines)) };
  keepDoubtfulNumbersAsText(document);
  try {
    return { content: document.toJS() };
  } catch (error) {
    return { faults: [(error as Error).message] };
  }
}
