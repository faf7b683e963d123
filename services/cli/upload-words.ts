import type { DocumentRecord } from '../domain/documents/document-records.ts';
import { isSignature, signatureNames } from '../domain/documents/signatures.js';
import type { UploadedDocument } from '../office/operations/document-upload.ts';
import { readableSize } from '../platform/terminal/readable.ts';
import { shellWord } from '../platform/text/shell-word.ts';
import { chosenWords } from './access-words.ts';
import type { Wire } from './office-api.ts';

/** What became of a file. `earlier` is the document that it was to replace, as that was before. */
export function uploadWords(
  document: Wire<UploadedDocument>,
  clientName: string,
  earlier?: Wire<DocumentRecord>,
): string[] {
  const { id, name, size, accounts, repeated, signs } = document;
  const only = accounts ? `, only for ${chosenWords(accounts)}` : '';
  const file = `${name} (${readableSize(size)})`;
  const lines = [
    repeated
      ? `Sent before: ${clientName} has ${file} as ${id}${only}. Nobody is told again.`
      : `Stored ${file} for ${clientName} as ${id}${only}`,
  ];
  if (earlier?.id === id) {
    lines.push('That is the very document that it was to replace, so nothing is recalled.');
  } else if (earlier) {
    const withdrawn = signatureNames(earlier);
    lines.push(
      `It replaces ${earlier.name}, which is recalled${withdrawn && ` with ${withdrawn}`}.`,
    );
  }
  if (signs) lines.push(`It is the signature of ${signs}, and stays with that file.`);
  else if (!repeated && isSignature(name)) {
    lines.push('No file fits this signature yet. It will stay with one that is sent within a day.');
  }
  const signatures = signatureNames(document);
  if (signatures) lines.push(`Its signatures: ${signatures}`);
  return lines;
}

/** The same command with `--replaces` finds the copy just sent, so the client gets no third. */
export function namesakeWords(
  { client, name, namesake, accounts }: Wire<UploadedDocument>,
  path: string,
  givenName: string | undefined,
): string[] {
  const command = [
    ...['talon', 'send', client, path],
    ...(givenName === undefined ? [] : ['--name', givenName]),
    ...(accounts ?? []).flatMap((account) => ['--account', String(account)]),
    ...['--replaces', namesake!],
  ];
  return [
    `The client has another ${name}, with other content, and now has both.`,
    `If this one corrects it, type: ${command.map(shellWord).join(' ')}`,
  ];
}
