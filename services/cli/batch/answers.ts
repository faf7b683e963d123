import type { PlanAnswers } from '../../domain/batches/plan.ts';
import { foldCode } from '../../domain/directory/code-column.ts';
import { CommandError } from '../../platform/terminal/command-error.ts';
import type { OfficeApi } from '../office-api.ts';

/** What a person has said about a folder of files, at a terminal or in a file. */
export interface Answers extends PlanAnswers {
  /** Accounts' numbers, by the path of a file or a folder. */
  accounts: Map<string, number[]>;
}

export const noAnswers = (): Answers => ({
  patterns: [],
  folderNames: [],
  choices: [],
  accounts: new Map(),
});

/** No code holds a space or an apostrophe, so neither of these can be a client's. */
export const LEAVE_OUT = 'leave out';
export const NOBODYS = "nobody's";

/** An answer as it is compared with those words. */
export const asWords = (answer: string): string =>
  answer.toLowerCase().replace(/[’‘`]/g, "'").replace(/\s+/g, ' ');

export interface NamedClient {
  code: string;
  name: string;
}
/** Throws for a code that no client has. */
export type FindClient = (code: string) => NamedClient;

export async function loadClients(api: OfficeApi): Promise<FindClient> {
  const byCode = new Map<string, NamedClient>();
  for await (const page of api.pages<NamedClient>(['clients'], 'clients')) {
    for (const client of page) byCode.set(foldCode(client.code), client);
  }
  return (code) => {
    const client = byCode.get(foldCode(code.normalize()));
    if (client) return client;
    const advice = 'See the codes with: talon client list';
    throw new CommandError('unknown-client', `No client has the code "${code}".`, advice);
  };
}
