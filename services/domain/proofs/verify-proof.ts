import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { isSigned } from './checkpoint.ts';
import { rootByPath } from './merkle.ts';
import { provedDocument, type Proof } from './proof.ts';

const leafFacts = z.object({
  id: z.int(),
  type: z.string(),
  at: z.string(),
  sealedAt: z.string(),
  sealedAfterwards: z.boolean().default(false),
  client: z.string().optional(),
  account: z.int().optional(),
  document: z.string().optional(),
  bytes: z.int().optional(),
  reason: z.string().optional(),
  details: z.record(z.string(), z.unknown()).nullish(),
  origin: z.string().optional(),
  subject: z.string().optional(),
});
const originFacts = z.object({ address: z.string(), userAgent: z.string() }).partial();
const subjectFacts = z
  .object({
    ...provedDocument.omit({ id: true }).shape,
    name: z.string().nullable(),
    clientCode: z.string(),
    clientName: z.string(),
    channel: z.string(),
    telegramId: z.int().nullable(),
    username: z.string().nullable(),
    email: z.string().nullable(),
  })
  .partial();

/** A leaf, with the details behind those of its commitments that the proof opens. */
export interface ProvedEvent extends Omit<z.output<typeof leafFacts>, 'origin' | 'subject'> {
  origin: z.output<typeof originFacts> | undefined;
  subject: z.output<typeof subjectFacts> | undefined;
}

export type Verdict = { kind: 'holds'; events: ProvedEvent[] } | { kind: 'fails'; fault: string };

function parsed<S extends z.ZodType>(schema: S, text = ''): z.output<S> | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Undefined unless each opening matches its commitment. */
export function openEvent(
  entry: Pick<Proof['events'][number], 'leaf' | 'origin' | 'subject'>,
): ProvedEvent | undefined {
  const leaf = parsed(leafFacts, entry.leaf);
  const opens = (name: 'origin' | 'subject'): boolean =>
    entry[name] === undefined || hash('sha256', entry[name]) === leaf?.[name];
  if (!leaf || !opens('origin') || !opens('subject')) return undefined;
  return {
    ...leaf,
    origin: entry.origin === undefined ? undefined : parsed(originFacts, entry.origin),
    subject: entry.subject === undefined ? undefined : parsed(subjectFacts, entry.subject),
  };
}

export function documentsIn(events: readonly (ProvedEvent | undefined)[]): Proof['documents'] {
  return events.flatMap((event) => {
    if (event?.type !== 'document-added') return [];
    const { name, size, sha256 } = event.subject ?? {};
    return provedDocument.safeParse({ id: event.document, name, size, sha256 }).data ?? [];
  });
}

/** Checks all of a proof but its time stamp, which is `readTimestamp`'s. It needs no server. */
export function verifyProof({ checkpoint, documents, events: entries }: Proof): Verdict {
  const fails = (fault: string): Verdict => ({ kind: 'fails', fault });
  if (!isSigned(checkpoint)) return fails('The checkpoint does not match its signature.');
  const events: ProvedEvent[] = [];
  for (const [place, entry] of entries.entries()) {
    const which = `Event ${place + 1} of ${entries.length}`;
    if (entry.index <= (entries[place - 1]?.index ?? -1)) return fails(`${which} is out of order.`);
    if (rootByPath(entry, checkpoint.size) !== checkpoint.root) {
      return fails(`${which} is not in the journal that the checkpoint seals.`);
    }
    const event = openEvent(entry);
    if (!event) return fails(`${which} has other details than those that were sealed.`);
    events.push(event);
  }
  if (documents.length === 0 || !isDeepStrictEqual(documents, documentsIn(events))) {
    return fails('The list of documents is not what the events say.');
  }
  const ids = new Set(documents.map(({ id }) => id));
  const isStray = ({ client, document }: ProvedEvent): boolean =>
    client !== events[0]!.client || (document !== undefined && !ids.has(document));
  if (events.some(isStray)) return fails('An event is about another client or document.');
  return { kind: 'holds', events };
}
