import { keyPages } from './admin/key-pages.ts';
import { staffPages } from './admin/staff-pages.ts';
import { importPages } from './batches/import-pages.ts';
import { batchPages } from './batches/pages.ts';
import { boardPages } from './board/pages.ts';
import { clientDataPages } from './client-data/pages.ts';
import { clientPages } from './clients/pages.ts';
import { documentPages } from './documents/pages.ts';
import { followUpPages } from './follow-up/pages.ts';
import { guidePages } from './guide/pages.ts';
import { homePages } from './home/pages.ts';
import { incomingPages } from './incoming/pages.ts';
import { invitationPages } from './invitations/pages.ts';
import { journalPages } from './journal/pages.ts';
import type { ConsolePage } from './page.ts';
import { passPages } from './passes/pages.ts';
import { pausePages } from './pause/pages.ts';
import { requestPages } from './requests/pages.ts';
import { secretPages } from './secrets/pages.ts';
import { sendingPages } from './sendings/pages.ts';
import { passkeyPages } from './sign-in/passkey-pages.ts';
import { subscriptionPages } from './subscriptions/pages.ts';

/** Every page of a signed-in member. The first match answers, so fixed paths go before `{id}`. */
export const PAGES: readonly ConsolePage[] = [
  ...homePages,
  ...boardPages,
  ...incomingPages,
  ...requestPages,
  ...clientPages,
  ...clientDataPages,
  ...importPages,
  ...invitationPages,
  ...passPages,
  ...documentPages,
  ...sendingPages,
  ...followUpPages,
  ...batchPages,
  ...journalPages,
  ...subscriptionPages,
  ...staffPages,
  ...keyPages,
  ...guidePages,
  ...passkeyPages,
  ...secretPages,
  ...pausePages,
];
