import { folderKey } from '../../domain/matching/folders.ts';
import { displayName } from '../../domain/plain-name.ts';
import type { Suggestions } from '../../domain/suggestions/suggest.ts';
import { counted } from '../../platform/terminal/readable.ts';
import type { NamedClient } from './answers.ts';

export type PatternQuestion = Suggestions['patterns'][number];

/** One question for all the folders of one name, since one answer settles them. */
export type FolderQuestion = Omit<Suggestions['folders'][number], 'path'> & { paths: string[] };

export function folderQuestions({ folders }: Suggestions): FolderQuestion[] {
  return [...Map.groupBy(folders, ({ name }) => folderKey(name)).values()].map((alike) => ({
    name: alike[0]!.name,
    clients: alike[0]!.clients,
    likely: alike.every(({ likely }) => likely),
    files: alike.reduce((sum, { files }) => sum + files, 0),
    paths: alike.map(({ path }) => path),
  }));
}

/** Whether the question is about the chosen folder itself. */
export const isWhole = ({ paths }: FolderQuestion): boolean => paths[0] === '';

/** A name with a control character cannot be saved, so its folder takes a choice. */
export const isNameable = ({ name }: FolderQuestion): boolean =>
  displayName.safeParse(name).success;

export const clientWords = ({ code, name }: NamedClient): string => `${code} ${name}`;

export const listClients = (clients: NamedClient[]): string => clients.map(clientWords).join('; ');

export const folderWords = (question: FolderQuestion): string =>
  `${question.name}/ (${counted(question.files, 'file')})`;

export function likelyWords(question: FolderQuestion): string {
  const [client, ...twins] = question.clients;
  const near = twins.length > 0 ? `  (not the similar ${listClients(twins)})` : '';
  return `${folderWords(question)} -> ${clientWords(client!)}${near}`;
}

export function doubtWords(question: FolderQuestion): string {
  const whose = listClients(question.clients);
  if (!isWhole(question))
    return `${folderWords(question)} ${whose ? `may be ${whose}` : 'looks like no client'}`;
  return `The whole folder ${question.name}/ looks like one client's${whose && `: ${whose}`}`;
}

export function patternWords(question: PatternQuestion): string[] {
  const { pattern, files, clients, examples, likely } = question;
  const doubt = pattern.endsWith('/*')
    ? "Take care: such a folder could as well be a month, a place in a list, an invoice's or a counterparty's."
    : "Take care: the number could as well be an invoice's or a counterparty's.";
  return [
    `The pattern ${pattern} would send ${counted(files, 'file')} to ${counted(clients, 'client')}:`,
    ...examples.map(({ path, client, clientName }) => `  ${path} -> ${client} ${clientName}`),
    ...(likely ? [] : [`  ${doubt}`, '  If it is, the file goes to a wrong client.']),
  ];
}
