// Lets one test run on single documents, and with AS_BUNDLES=1 on bundles.
import { deepEqual } from 'node:assert/strict';
import { bundleOf } from './bundle-in-memory.ts';
import * as deliveries from './deliveries.ts';
import { addSending } from './sendings.ts';
import type { Stack } from './stack.ts';
import { waitFor } from './wait.ts';

export const AS_BUNDLES = process.env.AS_BUNDLES === '1';

const NAMES = ['first.pdf', 'second.pdf', 'last.pdf'];
const overheadBytes = bundleOf(NAMES.map((name) => ({ name, sizeBytes: 0 }))).sizeBytes;

/** What a link gives. `key` names it in a button, and `id` is a document to recall or look up. */
export type Parcel = deliveries.TestDocument & {
  key: string;
  documents: deliveries.TestDocument[];
  /** The bytes of its documents, which are what the journal counts. */
  contentBytes: number;
  /** Where its last document ends. */
  contentEnd: number;
};

/**
 * Three documents whose archive has `size` bytes, if any can. `id` is the last of them, which has
 * three quarters of the bytes. Its events are those that all three share, with their bytes summed.
 */
export async function addBundle(stack: Stack, code: string, size = 40_000, title = 'act.pdf') {
  const contentBytes = Math.max(8, size - overheadBytes);
  const eighth = Math.floor(contentBytes / 8);
  const sizes = [eighth, eighth, contentBytes - 2 * eighth];
  const names = NAMES.map((name) => `${crypto.randomUUID().slice(0, 3)}${name.slice(3)}`);
  const { key, documents } = await addSending(stack, code, sizes, { title, names });
  const archive = bundleOf(documents, stack.office.timeZone);
  const last = documents.at(-1)!;

  // The journals are read one by one, so they may differ for a moment.
  const events = (type?: string) =>
    waitFor(async () => {
      const journals = await Promise.all(documents.map((document) => document.events(type)));
      const [own, ...others] = journals.toReversed();
      const ofLinks = (all: any[]) => all.filter(({ link }) => link);
      const story = (all: any[]) =>
        ofLinks(all).map(({ type, link, attempt }) => [type, link, attempt]);
      for (const other of others) deepEqual(story(other), story(own));
      for (const [place, event] of ofLinks(own).entries()) {
        if (event.bytes !== null)
          for (const other of others) event.bytes += ofLinks(other)[place].bytes;
      }
      return own;
    }, "the same events for each of a bundle's documents");

  return {
    ...last,
    key,
    documents,
    name: `${title.replace(/[<>"]/g, '_')}.zip`,
    bytes: await archive.read(0, archive.sizeBytes),
    contentBytes,
    contentEnd: archive.entries.at(-1)!.start + last.bytes.length,
    events,
  } satisfies Parcel;
}

export async function addParcel(
  stack: Stack,
  code: string,
  size?: number,
  name?: string,
): Promise<Parcel> {
  if (AS_BUNDLES) return addBundle(stack, code, size, name);
  const document = await deliveries.addDocument(stack, code, size, name);
  const { length } = document.bytes;
  return {
    ...document,
    key: document.id,
    documents: [document],
    contentBytes: length,
    contentEnd: length,
  };
}

export async function recallAll(stack: Stack, { documents }: Parcel) {
  for (const { id } of documents) await stack.api.post(`/documents/${id}/recall`);
}

/** A recipient whose `linked` gives a parcel. */
export async function addRecipient(...[stack, user]: Parameters<typeof deliveries.addRecipient>) {
  const recipient = await deliveries.addRecipient(stack, user);
  return {
    ...recipient,
    async linked({ size, name, ...terms }: Parameters<typeof recipient.linked>[0] = {}) {
      const document = await addParcel(stack, recipient.code, size, name);
      return { document, ...(await recipient.issue(document.key, terms)) };
    },
  };
}
