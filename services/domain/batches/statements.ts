import type { Queries } from '../../platform/postgres/database.ts';
import type { Principal } from '../access/principal.ts';
import { everyClient, type KnownClient } from '../directory/clients.ts';
import { foldCode } from '../directory/code-column.ts';
import { indexClients, type ClientIndex } from '../matching/client-index.ts';
import { folderKey, type ConfirmedName } from '../matching/folders.ts';
import { scopesOf } from '../matching/scopes.js';
import { withoutLonePeriods } from './period-names.ts';
import type { PlanAnswers } from './plan.ts';
import { readRulesInForce } from './saved-rules.ts';
import { standingNames } from './standing-names.ts';

/** All that has been stated about one batch. */
export interface Statements {
  clients: readonly KnownClient[];
  index: ClientIndex;
  paths: readonly string[];
  /** The chosen folder's own name. */
  folder: string;
  patterns: readonly string[];
  confirmed: readonly ConfirmedName[];
  /** A person's word on a file, on a folder (`a/b/`) or on everything (``). Null leaves it out. */
  choices: ReadonlyMap<string, KnownClient | null>;
  /** The codes that the manifest gives each path. */
  listings: ReadonlyMap<string, readonly string[]>;
}

/** An answer names a client that does not exist, or a path that is not in the batch. */
export class StrayAnswerError extends Error {
  override name = 'StrayAnswerError';
  readonly of: 'client' | 'path';
  readonly value: string;

  constructor(of: StrayAnswerError['of'], value: string) {
    super();
    this.of = of;
    this.value = value;
  }
}

/** A choice's path as the files have it. A slip must not leave the file to another rule in silence. */
function scopeFinder(paths: readonly string[]): (given: string) => string {
  const key = (scope: string): string => scope.normalize().replace(/\/$/, '');
  const scopes = new Map(paths.flatMap(scopesOf).map((scope) => [key(scope), scope]));
  return (given) => {
    const scope = scopes.get(key(given));
    if (scope === undefined) throw new StrayAnswerError('path', given);
    return scope;
  };
}

/** The office's saved rules, under the answers that came with one plan. Throws `StrayAnswerError`. */
export async function readStatements(
  db: Queries,
  reader: Principal,
  paths: readonly string[],
  folder: string,
  answers: PlanAnswers,
): Promise<Omit<Statements, 'listings'>> {
  const saved = await readRulesInForce(db, reader);
  const clients = await everyClient(db, reader);
  const index = indexClients(clients);
  const byCode = new Map(clients.map((client) => [foldCode(client.code), client]));
  function clientOf(code: string | null): KnownClient | null {
    const client = code === null ? null : byCode.get(foldCode(code));
    if (client === undefined) throw new StrayAnswerError('client', code!);
    return client;
  }
  const answered = new Set(answers.folderNames.map(({ name }) => folderKey(name)));
  const unanswered = saved.names.filter(({ name }) => !answered.has(folderKey(name)));
  const standing = standingNames(unanswered, index, paths, folder);
  const given = answers.folderNames.map(({ name, client }) => ({ name, client: clientOf(client) }));
  const scopeOf = scopeFinder(answers.choices.length > 0 ? paths : []);
  return {
    clients,
    index,
    paths,
    folder,
    patterns: [...new Set([...saved.patterns, ...answers.patterns])],
    confirmed: [...withoutLonePeriods(standing, given, index, paths), ...given],
    choices: new Map(answers.choices.map(({ path, client }) => [scopeOf(path), clientOf(client)])),
  };
}
