import { permitFor } from '../../../domain/access/principal.ts';
import { newKeyView } from '../admin/key-pages.ts';
import { signInLinkView } from '../admin/member-page.ts';
import { invitationView, sheetView } from '../invitations/slips.ts';
import { CONSOLE_ROOT, type ConsolePage, type View, type Visit } from '../page.ts';
import { passView } from '../passes/pass-slip.ts';
import { signingSecretView } from '../subscriptions/pages.ts';
import { goneView } from './secret-view.ts';
import { SECRET_WORDING } from './wording.ts';

async function madeView(visit: Visit): Promise<View> {
  const kept = await visit.secrets.read(visit.params.id!);
  if (!kept) return goneView(visit, SECRET_WORDING[visit.language].over, CONSOLE_ROOT);
  const { made, shownUntil } = kept;
  if (made.kind === 'subscription') return signingSecretView(visit, made, shownUntil);
  permitFor(visit.staff, 'invite');
  if (made.kind === 'invitation') return invitationView(visit, made, shownUntil);
  if (made.kind === 'sheet') return sheetView(visit, made, shownUntil);
  if (made.kind === 'pass') return passView(visit, made, shownUntil);
  permitFor(visit.staff, 'manage-access');
  return made.kind === 'key'
    ? newKeyView(visit, made, shownUntil)
    : signInLinkView(visit, made, shownUntil);
}

export const secretPages: ConsolePage[] = [
  { method: 'get', path: '/made/{id}', right: 'subscribe', handle: madeView },
];
