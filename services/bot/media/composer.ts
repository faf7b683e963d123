import { Composer } from 'grammy';
import { mayFetch } from '../../domain/media/may-fetch.ts';
import { readPreferences, type Preferences } from '../../domain/media/preferences.ts';
import { cancelMediaRequest, openMediaRequest } from '../../domain/media/media-requests.ts';
import { readSourceUrl } from '../../domain/media/source-url.ts';
import { readTrackName } from '../../domain/media/track-name.ts';
import { wantLink, wantTrack, type Wanted } from '../../domain/media/wanted.ts';
import { acknowledgeTap, reply, type BotContext } from '../context.ts';
import { findCode, START_LINK } from '../invitations/find-code.ts';
import { storable } from '../user-text.ts';
import { advance } from './advance.ts';
import type { MediaParts } from './parts.ts';
import { findLinks } from './find-links.ts';
import { settingsComposer } from './settings-composer.ts';
import { MEDIA_WORDING, type Refusal } from './wording.ts';

/**
 * Links, `/track`, Cancel and `/settings`. It comes before invitations, which would take a long id
 * in a link for a code, and passes on what really is one.
 */
export function mediaComposer(parts: MediaParts): Composer<BotContext> {
  const { database, policy, fitBytes } = parts;

  async function ask(
    ctx: BotContext,
    read: (preferences: Preferences) => Wanted | Refusal,
  ): Promise<unknown> {
    const accountId = ctx.account.id;
    const words = ctx.words(MEDIA_WORDING);
    if (!(await mayFetch(database, accountId, policy))) {
      return reply(ctx, { text: words.notAllowed(ctx.office.contact) });
    }
    const preferences = await readPreferences(database, accountId);
    const wanted = read(preferences);
    if (typeof wanted === 'string') return reply(ctx, { text: words.refusals[wanted] });
    const { captions } = preferences;
    const id = await openMediaRequest(database, {
      accountId,
      messageId: ctx.msgId!,
      wanted,
      captions,
    });
    if (id !== null) await advance(parts, ctx.api, id);
  }

  function linksIn(ctx: BotContext, text: string): ReturnType<typeof findLinks> {
    const { links, rest } = findLinks(text, policy);
    const hidden = ctx.entities('text_link').map(({ url }) => url);
    return { links: [...new Set(links.length > 0 ? links : hidden)], rest };
  }

  function askLink(ctx: BotContext, links: string[], asTrack: boolean): Promise<unknown> {
    return ask(ctx, (preferences) => {
      if (links.length > 1) return 'many-links';
      const url = readSourceUrl(links[0]!, parts.publicUrl);
      if (typeof url === 'string') return url;
      return wantLink(url, preferences, { policy, fitBytes, asTrack });
    });
  }

  const composer = new Composer<BotContext>();
  composer.callbackQuery(/^cancel:(\d{1,15})$/, async (ctx) => {
    const isOpen = await cancelMediaRequest(database, Number(ctx.match[1]), ctx.account.id);
    parts.wakeUp.signal();
    await acknowledgeTap(ctx, isOpen ? undefined : ctx.words(MEDIA_WORDING).nothingToCancel);
  });
  composer.on('message:text', (ctx, next) => {
    const { text } = ctx.msg;
    const { links, rest } = linksIn(ctx, text);
    if (links.length === 0 || text.startsWith('/')) return next();
    if (links.some((link) => START_LINK.test(link)) || findCode(rest)) return next();
    if (policy.who === 'nobody') return reply(ctx, { text: ctx.words(MEDIA_WORDING).noLinks });
    return askLink(ctx, links, false);
  });
  if (policy.who === 'nobody') return composer;

  composer.use(settingsComposer(parts));
  composer.command('track', (ctx, next) => {
    if (START_LINK.test(ctx.match)) return next();
    const { links } = linksIn(ctx, ctx.match);
    if (links.length > 0) return askLink(ctx, links, true);
    const name = readTrackName(storable(ctx.match));
    return ask(ctx, () => (name ? wantTrack(name, fitBytes) : 'track-name'));
  });
  return composer;
}
