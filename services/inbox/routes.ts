import { DOCUMENT_ROUTES } from './documents/routes.ts';
import { FILE_ROUTES } from './files/routes.ts';
import { MAIL_ROUTES } from './mail/routes.ts';
import { PASS_ROUTES } from './passes/routes.ts';
import { PROOF_ROUTES } from './proofs/routes.ts';
import type { Route } from './route.ts';
import { SESSION_ROUTES } from './sign-in/routes.ts';

/** Every page and form of the web inbox. */
export const ROUTES: Route[] = [
  ...DOCUMENT_ROUTES,
  ...PROOF_ROUTES,
  ...FILE_ROUTES,
  ...SESSION_ROUTES,
  ...MAIL_ROUTES,
  ...PASS_ROUTES,
];
