// The file behind a link: a stored document, or a bundle of them.
import { CHUNK_BYTES, type DocumentReader, type DocumentStore } from '../store/document-store.ts';
import { openBundle } from './bundles/bundle-reader.ts';
import type { Checksums } from './bundles/checksums.ts';
import { countEnded, endOf, headerAt } from './bundles/zip-layout.ts';
import type { Link } from './link.ts';

export interface FileSources {
  store: DocumentStore;
  checksums: Checksums;
}

export async function openLinkFile(link: Link, sources: FileSources): Promise<DocumentReader> {
  const { bundle, documentId: id, sizeBytes } = link;
  if (bundle) return openBundle(bundle.entries, sources);
  return sources.store.open({ id, sizeBytes, wrappedKey: Buffer.from(link.wrappedKey, 'hex') });
}

/**
 * Where a read from `start` should end, to take at most `bytes`. It splits none of the store's
 * encrypted chunks, which would be decrypted twice, and leaves a bundle's next document whole.
 */
export function readEnd({ bundle }: Link, start: number, bytes: number): number {
  const most = start + bytes;
  if (!bundle) return most - (most % CHUNK_BYTES);
  const index = countEnded(bundle.entries, most);
  const entry = bundle.entries[index];
  if (!entry) return most;
  const header = headerAt(bundle.entries, index);
  if (header > start) return header;
  return most - ((most - entry.start) % CHUNK_BYTES);
}

/** Where the last document ends. In a bundle, the ZIP's directory comes after it. */
export const contentEnd = ({ bundle, sizeBytes }: Link): number =>
  bundle ? endOf(bundle.entries.at(-1)!) : sizeBytes;
