import type { RequestHandler } from '../../platform/http/server.ts';
import type { Logger } from '../../platform/service/logging.ts';
import type { SampleSiteSettings } from '../settings.ts';
import { createMediaCache } from './media-cache.ts';
import type { Routes } from './route.ts';
import { trackRoutes } from './tracks.ts';
import { videoRoutes } from './videos.ts';

const ROUTES: Routes = { ...videoRoutes, ...trackRoutes };

/** A stand-in for the sites that people send links to. */
export function createSampleSite(
  { listen, cacheDir, ffmpeg }: SampleSiteSettings,
  log: Logger,
): RequestHandler {
  const makeMedia = createMediaCache(cacheDir, ffmpeg);
  return async (request, response) => {
    try {
      const url = new URL(request.url ?? '/', `http://${listen.host}:${listen.port}`);
      const route = ROUTES[url.pathname] ?? ROUTES[url.pathname.replace(/[^/]+$/, '')];
      if (route) await route({ url, response, makeMedia });
      else response.writeHead(404).end();
    } catch (error) {
      // yt-dlp hangs up on each file once it has seen the first bytes.
      if (response.headersSent) return void response.destroy();
      const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
      if (!isMissing) log.error({ error }, 'cannot serve a sample');
      response.writeHead(isMissing ? 404 : 500).end();
    }
  };
}
