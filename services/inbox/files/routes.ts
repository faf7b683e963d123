import { z } from 'zod';
import { withdrawClientUpload } from '../../domain/incoming/client-uploads.ts';
import { listOwnFiles, takeBackFiles } from '../../domain/incoming/own-files.ts';
import { answerNothing } from '../../domain/requests/account-requests.ts';
import { NOTHING_PATH, SEND_PATH, TAKE_BACK_PATH } from '../../domain/web-inbox/paths.ts';
import { ownAddress, withQuery } from '../addresses.ts';
import type { Answer, Route, SignedInVisit } from '../route.ts';
import { sendPage } from './send-page.ts';

async function takeBack({
  database,
  session,
  form,
  opening,
  uploads,
}: SignedInVisit): Promise<Answer> {
  const id = z.guid().safeParse(form.get('file')).data;
  if (!id) return { to: SEND_PATH };
  const accountId = session.account.id;
  // The page may still show as an upload what has since become a file.
  const fileId = await withdrawClientUpload(uploads, accountId, id);
  const isTaken =
    fileId === null ||
    (await takeBackFiles(database, accountId, [fileId], opening.requester)).length > 0;
  const isGone =
    isTaken || (await listOwnFiles(database, accountId, { ids: [fileId], limit: 1 })).length === 0;
  return { to: withQuery(SEND_PATH, { taken: String(isGone) }) };
}

async function sayNothing({ database, session, form, opening }: SignedInVisit): Promise<Answer> {
  const itemId = z.guid().safeParse(form.get('item')).data;
  const isNothing = form.get('nothing') === 'true';
  if (itemId)
    await answerNothing(database, session.account.id, { itemId, isNothing }, opening.requester);
  return { to: `${ownAddress(form.get('back'))}${itemId ? `#item-${itemId}` : ''}` };
}

export const FILE_ROUTES: Route[] = [
  { method: 'GET', path: SEND_PATH, for: 'signed-in', answer: sendPage },
  { method: 'POST', path: TAKE_BACK_PATH, for: 'signed-in', answer: takeBack },
  { method: 'POST', path: NOTHING_PATH, for: 'signed-in', answer: sayNothing },
];
