import { foldCode, withoutZeros } from '../directory/code-column.ts';
import type { PlannedFile } from '../batches/plan.ts';
import type { Statements } from '../batches/statements.ts';
import type { KnownClient } from '../directory/clients.ts';
import { createReader, decide, type Match, type Reader } from './folders.ts';
import { createMatcher } from './match-path.ts';
import { saidOf } from './scopes.js';
import { isPeriod, LEGAL_FORM, plain, tellingWords, wordsOf } from './words.ts';

export interface Assigner extends Reader {
  assign: (path: string) => Match & Pick<PlannedFile, 'rule'>;
  /** Whose the chosen folder itself may be. Null if it looks like nobody's. */
  suspects: KnownClient[] | null;
}

function findSuspects({ clients, folder }: Statements, reader: Reader): KnownClient[] | null {
  const [name, words] = [plain(folder), tellingWords(folder)];
  const owner = reader.ownerOf(name, 0);
  if (!owner.reason) return [owner.client];
  if (owner.reason === 'no-rule' || (isPeriod(name) && /\D/.test(name))) return null;
  const found = clients.filter(
    ({ code, name }) =>
      owner.codes.includes(code) || (words[0] && words.every((w) => wordsOf(name).includes(w))),
  );
  const digits = /^\d{4,}(?=$|[ _])/.exec(name)?.[0] ?? '';
  const hasForm = wordsOf(name).some((word) => LEGAL_FORM.test(word));
  const isFirm = !isPeriod(digits) || (hasForm && words.length > 0);
  return found.length > 0 || isFirm ? found : null;
}

/** A person's choice stands. Otherwise every rule that speaks of a file must name the same client. */
export function createAssigner(statements: Statements): Assigner {
  const { clients, index, confirmed, patterns, choices, listings } = statements;
  const reader = createReader(index, confirmed);
  const [match, suspects] = [createMatcher(reader, patterns), findSuspects(statements, reader)];
  const byCode = new Map(clients.map((client) => [foldCode(client.code), client]));
  const byNumber = Map.groupBy(clients, ({ code }) => withoutZeros(code));

  function byManifest(listed: readonly string[], other?: KnownClient): Match {
    const codes = [...new Map(listed.map((code) => [foldCode(code), code])).values()];
    if (codes[1]) return { reason: 'listed-twice', codes };
    const client = byCode.get(foldCode(codes[0] ?? ''));
    if (!client) return { reason: codes[0] ? 'unknown-client' : 'manifest-unclear', codes };
    // A spreadsheet turns 007 into 7, who may be somebody else.
    const rivals = other ? [other] : (byNumber.get(client.code) ?? []);
    if (rivals.every((rival) => rival === client)) return { client };
    return decide([client, ...rivals], other ? 'manifest-disagrees' : 'lost-zeros');
  }

  function byPath(path: string): Match {
    const matched = match(path);
    const { client } = matched;
    if (!client || !suspects || (suspects[0] === client && !suspects[1])) return matched;
    return decide([...suspects, client], 'folder-disagrees');
  }

  const assign: Assigner['assign'] = (path) => {
    const client = saidOf(choices, path);
    if (client !== undefined)
      return { ...(client ? { client } : decide([], 'left-out')), rule: 'choice' };
    const listed = listings.get(path);
    if (listed) return { ...byManifest(listed, match(path).client), rule: 'manifest' };
    return { ...byPath(path), rule: 'path' };
  };
  return { ...reader, assign, suspects };
}
