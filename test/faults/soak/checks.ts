import { hashSecret, SECRET_LENGTH } from '../../../services/platform/secrets.ts';
import type { Evidence, SeenAttempt } from './evidence.ts';

/** Answers with every breach that it finds. */
type Check = (evidence: Evidence, recoveryLimitMs: number) => string[];

const isWhole = ({ end }: SeenAttempt) => end === 'whole';
const wholeFiles = ({ errands }: Evidence) => errands.flatMap((e) => e.attempts.filter(isWhole));
const indexBy = <Row, Key extends keyof Row>(rows: Row[], key: Key) =>
  new Map(rows.map((row) => [row[key], row]));
const eventsOf = ({ events }: Evidence, type: string) => events.filter((e) => e.type === type);

function repeated<T>(values: T[]) {
  const groups = Map.groupBy(values, (value) => value);
  return [...groups].filter(([, same]) => same.length > 1).map(([value]) => value);
}

const oneWinner: Check = (evidence) => [
  ...repeated(wholeFiles(evidence).map(({ tokenHash }) => tokenHash)).map(
    (tokenHash) => `token ${tokenHash} gave the whole file twice`,
  ),
  ...repeated(eventsOf(evidence, 'spent').map((e) => `${e.linkId} to ${e.documentId}`)).map(
    (link) => `link ${link} was spent twice`,
  ),
];

const spentOnRecord: Check = (evidence) => {
  const attempts = indexBy(evidence.attempts, 'secretHash');
  const links = indexBy(evidence.links, 'tokenHash');
  const spent = indexBy(eventsOf(evidence, 'spent'), 'linkId');
  return wholeFiles(evidence).flatMap(({ tokenHash, secretHash }) => {
    const [link, attempt] = [links.get(tokenHash), attempts.get(secretHash)];
    const holds =
      link?.state === 'spent' && attempt && spent.get(link.id)?.attemptId === attempt.id;
    return holds ? [] : `token ${tokenHash} gave a file to an attempt that did not spend it`;
  });
};

const sentOnRecord: Check = (evidence) => {
  const attempts = indexBy(evidence.attempts, 'secretHash');
  const sent = indexBy(eventsOf(evidence, 'sent'), 'attemptId');
  const links = indexBy(evidence.links, 'tokenHash');
  return wholeFiles(evidence)
    .filter(({ tokenHash }) => !links.get(tokenHash)?.unsure)
    .filter(({ secretHash }) => !sent.has(attempts.get(secretHash)?.id))
    .map(({ tokenHash }) => `token ${tokenHash} gave a file that never reached sent`);
};

const copiesOnRecord: Check = (evidence) => {
  const attempts = indexBy(evidence.attempts, 'secretHash');
  const told = new Set(
    evidence.events
      .filter(({ type, mayBeWhole }) => type === 'spent' || mayBeWhole)
      .map(({ attemptId, documentId }) => attemptId + documentId),
  );
  return evidence.errands
    .flatMap((errand) => errand.attempts)
    .flatMap(({ secretHash, held }) =>
      held.filter((id) => !told.has(attempts.get(secretHash)?.id + id)),
    )
    .map((id) => `document ${id} left whole, and the journal does not say that it may have`);
};

const noRecalledByte: Check = ({ errands, events }) => {
  const revokedAt = new Map(
    events.map(({ type, linkId }, place) => [type === 'revoked' && linkId, place]),
  );
  return [
    ...errands
      .filter(({ attempts }) => attempts.some(({ servedAfterRecall }) => servedAfterRecall))
      .map(({ documentName }) => `${documentName} was served after a recall`),
    ...events
      .filter(({ type, linkId }, place) => type === 'spent' && place > revokedAt.get(linkId))
      .map(({ linkId }) => `link ${linkId} was spent after its revocation`),
  ];
};

const documentsKept: Check = (evidence) => {
  const stored = indexBy(evidence.documents, 'id');
  const added = indexBy(eventsOf(evidence, 'document-added'), 'documentId');
  return [
    ...evidence.uploads
      .filter(({ id, sha256 }) => stored.get(id)?.sha256 !== sha256 || !added.has(id))
      .map(({ id }) => `document ${id} is lost, damaged or not in the journal`),
    ...evidence.documents
      .filter(({ sha256 }) => sha256 === null)
      .map(({ id }) => `document ${id} has a row and no readable file`),
  ];
};

const everyoneServed: Check = ({ errands }) =>
  errands.flatMap(({ telegramId, documentName, attempts, failure }) => {
    const fault = attempts.some(({ end }) => end === 'corrupt') ? 'wrong bytes' : failure;
    return fault ? `${documentName} for ${telegramId}: ${fault}` : [];
  });

const noticesKept: Check = (evidence) => {
  const { documents, errands, chats } = evidence;
  const notified = new Set(
    eventsOf(evidence, 'notified').map(({ documentId, telegramId }) => documentId + telegramId),
  );
  const owed = documents.flatMap(({ id, telegramIds }) =>
    telegramIds.map((telegramId) => ({ id, telegramId })),
  );
  return [
    ...evidence.unsentNotices.map((id) => `notice ${id} was not sent`),
    ...owed
      .filter(({ id, telegramId }) => !notified.has(id + telegramId))
      .map(({ id, telegramId }) => `the journal has no notice of ${id} to ${telegramId}`),
    ...[...Map.groupBy(owed, ({ telegramId }) => telegramId)]
      .filter(([telegramId, { length }]) => chats[telegramId].announced < length)
      .map(([telegramId]) => `${telegramId} heard of fewer documents than it has`),
    ...errands
      .filter(({ attempts }) => attempts.some(isWhole))
      .filter(({ telegramId, documentName }) => !chats[telegramId].used.includes(documentName))
      .map(({ telegramId, documentName }) => `${telegramId} never heard that ${documentName} left`),
  ];
};

/** Only an attempt that was given up, or overtaken by a rival's claim, may cost a return. */
const noRetryLost: Check = (evidence) => {
  const links = indexBy(evidence.links, 'tokenHash');
  const claims = Map.groupBy(eventsOf(evidence, 'claimed'), ({ linkId }) => linkId);
  return evidence.errands.flatMap(({ manner, taps, attempts }) =>
    attempts.flatMap(({ tokenHash, end }) => {
      const link = links.get(tokenHash);
      if (!link) return `token ${tokenHash} has no link`;
      const otherClaims = (claims.get(link.id)?.length ?? 0) - 1;
      if (end === 'whole' && link.returns > otherClaims) return `link ${link.id} lost a retry`;
      const hasRival = manner === 'races' || manner === 'goes-silent';
      const wasReplaced =
        (hasRival && otherClaims > 0) || (taps > 1 && link.revoked) || link.recalled;
      return end === 'refused' && !wasReplaced ? `link ${link.id} refused its holder` : [];
    }),
  );
};

const noneBusy: Check = ({ links }) =>
  links
    .filter(({ state, leased }) => state === 'busy' || leased)
    .map(({ id }) => `link ${id} is still held`);

/** By hash, which also finds the tokens of messages that never arrived. */
const logsKeepSecrets: Check = ({ logs, secrets, links, attempts }) => {
  const hashes = new Set([...links.map((l) => l.tokenHash), ...attempts.map((a) => a.secretHash)]);
  const everyWindow = new RegExp(`(?=([A-Za-z0-9]{${SECRET_LENGTH}}))`, 'g');
  return Object.entries(logs)
    .filter(
      ([, text]) =>
        secrets.some((secret) => text.includes(secret)) ||
        text.matchAll(everyWindow).some(([, word]) => hashes.has(hashSecret(word))),
    )
    .map(([file]) => `${file} holds a secret`);
};

const servesAgain: Check = ({ strikes }, recoveryLimitMs) =>
  strikes.flatMap(({ fault, recoveryMs }, index) =>
    (recoveryMs ?? Infinity) > recoveryLimitMs
      ? `fault ${index + 1}, ${fault}: ${recoveryMs === null ? 'never' : `${recoveryMs} ms`}`
      : [],
  );

function unlikeJournal(journal: number[], seen: number[]) {
  const differing = new Set(journal).symmetricDifference(new Set(seen));
  return [...differing].map((id) => `event ${id} was missed, or is not in the journal`);
}

const subscriberSawAll: Check = ({ followed }) =>
  unlikeJournal(followed.journal, followed.subscribed);

const readerSawAll: Check = ({ followed: { journal, read } }) => [
  ...unlikeJournal(journal, read),
  ...repeated(read).map((id) => `event ${id} was read twice`),
];

export const CHECKS = {
  'no link gave the whole file to two attempts': oneWinner,
  'every whole file received has its spent event': spentOnRecord,
  'every whole file received has its sent event': sentOnRecord,
  'every document that left in a bundle is on record': copiesOnRecord,
  'no byte is served after a recall': noRecalledByte,
  'no acknowledged document is lost': documentsKept,
  'every client who kept trying got the right bytes': everyoneServed,
  'no owed notice is lost': noticesKept,
  'a client who resumed lost no retry': noRetryLost,
  'a subscriber that fails at random got every event': subscriberSawAll,
  'a reader of the cursor got every event, once': readerSawAll,
  'no link stays busy': noneBusy,
  'no temporary file is left': ({ temporaryFiles }) => temporaryFiles,
  'no secret is in any log': logsKeepSecrets,
  'everything serves again after each fault': servesAgain,
} satisfies Record<string, Check>;
