import type Router from '@koa/router';
import type { RouterContext } from '@koa/router';
import { signInByPasskey, signInOptions } from '../../../domain/passkeys/ceremonies.ts';
import {
  acceptMemberInvitation,
  peekMemberInvitation,
} from '../../../domain/sessions/mailed-members.ts';
import { startSession } from '../../../domain/sessions/sessions.ts';
import { peekSignInLink } from '../../../domain/sessions/sign-in-links.ts';
import { requesterOf } from '../../../platform/http/requester.ts';
import type { SessionCookie } from '../../../platform/http/session-cookie.ts';
import type { OfficeParts } from '../../operation.ts';
import { requireSameOrigin } from '../cross-site.ts';
import { at, CONSOLE_ROOT, pageOfConsole, type View } from '../page.ts';
import { readPost } from '../read-post.ts';
import type { Replies } from '../replies.ts';
import { passkeyAnswer } from './own-passkeys.ts';
import { signInView, waysInView } from './views.ts';
import { PASSKEY_WORDING } from './wording.ts';

/** The only routes that need no session: each trades a proof for one. */
export function addSignInRoutes(
  router: Router,
  { parts, replies, cookie }: { parts: OfficeParts; replies: Replies; cookie: SessionCookie },
): void {
  const { database, publicUrl } = parts;

  function enter(
    ctx: RouterContext,
    session: string | null,
    page: string,
    refusal: View,
  ): Promise<void> {
    if (session === null) return replies.send(ctx, refusal);
    cookie.write(ctx, session);
    return replies.send(ctx, { redirect: page });
  }

  const links = [
    { path: '/sign-in/:secret', whose: peekSignInLink, trade: startSession, page: CONSOLE_ROOT },
    {
      path: '/invitation/:secret',
      whose: async (db: typeof database, secret: string) =>
        (await peekMemberInvitation(db, secret))?.name ?? null,
      trade: acceptMemberInvitation,
      page: at`/passkeys`,
    },
  ];
  for (const { path, whose, trade, page } of links) {
    router.get(path, async (ctx) => {
      const name = await whose(database, ctx.params.secret!);
      await replies.send(ctx, signInView(replies.readerOf(ctx), name));
    });
    router.post(path, async (ctx) => {
      requireSameOrigin(ctx, publicUrl);
      const session = await trade(database, ctx.params.secret!, requesterOf(ctx.req));
      await enter(ctx, session, page, signInView(replies.readerOf(ctx), null));
    });
  }

  router.post('/passkey-sign-in/options', async (ctx) => {
    requireSameOrigin(ctx, publicUrl);
    await replies.send(ctx, { json: await signInOptions(parts) });
  });
  router.post('/passkey-sign-in', async (ctx) => {
    requireSameOrigin(ctx, publicUrl);
    const { form } = await readPost(ctx, false);
    const session = await signInByPasskey(parts, passkeyAnswer(form), requesterOf(ctx.req));
    const reader = replies.readerOf(ctx);
    const back = pageOfConsole(form.get('back'));
    const problem = PASSKEY_WORDING[reader.language].notAccepted;
    await enter(ctx, session, back, waysInView(reader, 401, { problem, back }));
  });
}
