import { z } from 'zod';
import { findProvableSending } from '../../domain/sendings/provable-sendings.ts';
import { INBOX_PATH, proofFilePath, proofPath, PROOFS_PATH } from '../../domain/web-inbox/paths.ts';
import { html } from '../../platform/text/html.ts';
import { refusalPage } from '../documents/refusal-page.ts';
import { DOCUMENT_WORDING } from '../documents/wording.ts';
import { messagePage } from '../layout.ts';
import type { Answer, Route, SignedInVisit } from '../route.ts';
import { proofsPage } from './list-page.ts';
import { PROOF_WORDING } from './wording.ts';

async function proofPage(visit: SignedInVisit): Promise<Answer> {
  const { database, session, parameter: sendingId } = visit;
  const sending =
    z.regexes.guid.test(sendingId) &&
    (await findProvableSending(database, session.account.id, sendingId));
  if (!sending) return refusalPage(visit, { kind: 'no-right' });
  const [words, ofDocuments] = [visit.words(PROOF_WORDING), visit.words(DOCUMENT_WORDING)];
  const text = sending.title ?? ofDocuments.untitled(visit.formats.date(sending.createdAt));
  return messagePage(visit, 200, { heading: words.title, text }, [
    html`<p>${words.meaning}</p>`,
    html`<a class="action" href="${proofFilePath(sendingId)}">${words.save}</a>`,
    html`<p class="soft">${words.checking}</p>`,
    html`<p><a href="${INBOX_PATH}">${ofDocuments.allDocuments}</a></p>`,
  ]);
}

async function proofDownload(visit: SignedInVisit): Promise<Answer> {
  const { database, session, parameter: sendingId } = visit;
  if (!z.regexes.guid.test(sendingId)) return refusalPage(visit, { kind: 'no-right' });
  const [{ makeProof }, { proofFile }, { eventsForAccount }] = await Promise.all([
    import('../../domain/proofs/make-proof.ts'),
    import('../../domain/proofs/proof.ts'),
    import('../../domain/proofs/proved-events.ts'),
  ]);
  const proving = await makeProof(database, eventsForAccount(session.account.id, sendingId));
  if (proving.kind === 'proved') return { file: proofFile(sendingId, proving.proof) };
  if (proving.kind === 'no-events') return refusalPage(visit, { kind: 'no-right' });
  const words = visit.words(PROOF_WORDING);
  return proving.kind === 'journal-altered'
    ? messagePage(visit, 409, words.altered)
    : messagePage(visit, 503, words.notSealed);
}

export const PROOF_ROUTES: Route[] = [
  { method: 'GET', path: PROOFS_PATH, for: 'signed-in', answer: proofsPage },
  { method: 'GET', path: proofPath('*'), for: 'signed-in', answer: proofPage },
  { method: 'GET', path: proofFilePath('*'), for: 'signed-in', answer: proofDownload },
];
