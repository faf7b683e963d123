import { issueLink } from '../../domain/links/issuing/issue-link.ts';
import { storeLargeFile } from '../../domain/media/large-files.ts';
import type { MediaRequest } from '../../domain/media/media-requests.ts';
import type { SpoolFile } from '../../domain/media/spool.ts';
import { sendLink } from '../links/send-link.ts';
import { LINK_WORDING } from '../links/wording.ts';
import type { MediaParts } from './parts.ts';
import { fileNameOf, type Done } from './send-file.ts';
import { closeWith, readerFor } from './status.ts';
import { MEDIA_WORDING } from './wording.ts';

const MEDIA_TYPES = { mp4: 'video/mp4', m4a: 'audio/mp4', mp3: 'audio/mpeg' };

/** Answers the request with a one-time link, for a result that Telegram does not take. */
export async function handOver(
  parts: MediaParts,
  request: MediaRequest,
  done: Done,
  file: SpoolFile,
): Promise<void> {
  const { database, api, policy, publicUrl } = parts;
  const { id: requestId, accountId } = request;
  const reader = readerFor(parts, request);
  const words = reader.words(MEDIA_WORDING);

  const named = { name: fileNameOf(done), mediaType: MEDIA_TYPES[done.format] };
  const stored = await storeLargeFile(
    parts,
    { requestId, accountId, file, ...named },
    policy.largeFiles,
  );
  if (stored.kind === 'no-room') return closeWith(parts, api, request, words.noRoomForLink);
  if (stored.kind === 'share-used') {
    return closeWith(parts, api, request, words.shareUsed(reader.formats.time(stored.until)));
  }

  const issuance = await issueLink(database, {
    accountId,
    documentId: stored.documentId,
    requestKey: `media:${requestId}`,
    terms: { ...parts.terms, ttlMs: Math.min(parts.terms.ttlMs, policy.largeFiles.keptFor) },
  });
  if (issuance.kind === 'issued') await sendLink({ database, api, publicUrl }, reader, issuance);
  const line =
    issuance.kind === 'paused'
      ? reader.words(LINK_WORDING).paused(reader.office.contact)
      : words.handedOver(reader.formats.time(stored.expiresAt));
  await closeWith(parts, api, request, line);
}
