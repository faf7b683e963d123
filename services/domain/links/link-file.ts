// The file behind a link: a stored document, or a bundle of them.
import { CHUNK_BYTES, type DocumentReader, type DocumentStore } from '../store/document-store.ts';
import { openBundle } from './bundles/bundle-reader.ts';
import type { Checksums } from './bundles/checksums.ts';
import { countEnded, endOf } from './bundles/zip-layout.ts';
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
 * The last offset up to `offset` at which a read can end without splitting one of the store's
 * encrypted chunks, which would then be decrypted twice.
 */
export function chunkBoundary({ bundle }: Link, offset: number): number {
  if (!bundle) return offset - (offset % CHUNK_BYTES);
  const entry = bundle.entries[countEnded(bundle.entries, offset)];
  if (!entry || offset < entry.start) return offset;
  return offset - ((offset - entry.start) % CHUNK_BYTES);
}

/** Where the last document ends. In a bundle, the ZIP's directory comes after it. */
export const contentEnd = ({ bundle, sizeBytes }: Link): number =>
  bundle ? endOf(bundle.entries.at(-1)!) : sizeBytes;
