import { eventTitle } from '../../domain/journal/event-title.ts';
import { PARTICULARS_WORDING } from '../../domain/journal/particulars-wording.ts';
import type { ProvedEvent } from '../../domain/proofs/verify-proof.ts';
import type { Verified } from './verify-file.ts';

/** In UTC, so that everybody who checks one proof reads the same words. */
const utc = (time: string): string => time.replace('T', ' ').replace(/(\.\d+)?Z$/, ' UTC');

function accountWords({ channel, name, telegramId, username, email }: ProvedEvent['subject'] = {}) {
  const way = telegramId ? `Telegram ID ${telegramId}` : (email ?? channel);
  return [name, username && `@${username}`, way].filter(Boolean).join(', ');
}

function eventLine(event: ProvedEvent, accounts: Map<number | undefined, string>): string {
  const { type, reason = null, account, origin } = event;
  const { reasons } = PARTICULARS_WORDING.en;
  const particulars = [
    reason && (reasons[`${type} ${reason}`] ?? reasons[reason] ?? reason),
    account !== undefined && `account: ${accounts.get(account) || `number ${account}`}`,
    origin?.address && `from ${origin.address}`,
    event.sealedAfterwards && `sealed only afterwards, on ${utc(event.sealedAt)}`,
  ].filter(Boolean);
  const title = eventTitle({ type, reason, undelivered: false }, 'en');
  return `  ${utc(event.at)}  ${title}${particulars.length > 0 ? ` (${particulars.join('; ')})` : ''}`;
}

function whatItShows({ documents, events, files }: Verified): string[] {
  const bindings = events.filter(({ document }) => document === undefined);
  const accounts = new Map(
    bindings.filter(({ subject }) => subject).map((e) => [e.account, accountWords(e.subject)]),
  );
  const byDocument = Map.groupBy(events, ({ document }) => document);
  const lines = (group: ProvedEvent[]): string[] => group.map((each) => eventLine(each, accounts));
  return [
    ...documents.flatMap(({ id, name, size, sha256 }) => {
      const own = byDocument.get(id)!;
      const { clientName, clientCode } = own.find(
        ({ type }) => type === 'document-added',
      )!.subject!;
      const given = files.filter(({ document }) => document === id);
      return [
        '',
        `${name}, for ${clientName} (${clientCode})`,
        `  ${size} bytes, SHA-256 ${sha256}`,
        ...given.map(({ path }) => `  ${path} is this document, byte for byte.`),
        ...lines(own),
      ];
    }),
    ...(bindings.length > 0 ? ['', 'The accounts', ...lines(bindings)] : []),
  ];
}

function whoVouches({ checkpoint, timestamp, isKeyTrusted }: Verified): string[] {
  const { size, branch, root, at, key } = checkpoint;
  return [
    `These events are among the first ${size} of a journal, unchanged since they were sealed.`,
    `  Root ${root}`,
    `  Signed on ${utc(at)} by the key ${key}${isKeyTrusted ? ', which you trust' : ''}`,
    ...(timestamp
      ? [`  Stamped on ${utc(timestamp.at.toISOString())} by ${timestamp.authority}`]
      : []),
    ...(branch > 0
      ? [
          `  The journal was restored or sealed anew at its event ${branch}, and may lack events from before it.`,
        ]
      : []),
  ];
}

function whatItDoesNotShow(verified: Verified): string[] {
  const { events, files, timestamp, isKeyTrusted, isKeyRetired, isAuthorityTrusted } = verified;
  return [
    'that anybody saved, opened or read a file, or which person was behind an account',
    'that these are all the events: whoever made or passed on the proof may have left some out',
    "that the office's server told the truth when it wrote them",
    events.some(({ sealedAfterwards }) => sealedAfterwards) &&
      'that the events which were sealed afterwards had not been changed before that',
    !isKeyTrusted && 'whose key this is: anybody can make one. Compare it with --key',
    isKeyRetired &&
      'that nobody else had the key: it has been retired, and a thief could sign with any date',
    !timestamp && 'when it was signed, except by its own word: it has no time stamp',
    timestamp && !isAuthorityTrusted && 'who really stamped it. Compare with --authority',
    files.length === 0 && 'that a file in your hands is this one. Compare it with --document',
  ].flatMap((limit) => (limit ? `  - ${limit}` : []));
}

export function verdictWords(verified: Verified): string[] {
  return [
    'The proof holds.',
    ...whatItShows(verified),
    '',
    ...whoVouches(verified),
    '',
    'It does not show:',
    ...whatItDoesNotShow(verified),
  ];
}
