import { JobFailure } from '../tools/job-failure.ts';
import { MAX_NAME_LENGTH } from './listing.ts';
import type { Track } from './ranking.ts';

export interface TrackPage {
  track: Track;
  coverUrl: string | undefined;
}

const COLLECTION = /^(?:music\.(?:album|playlist|radio_station|musician)|profile)$/;
const KIND = /^(?:song|track|single|трек|песня|сингл)$/i;
const ON_SERVICE = /\s(?:on|в)\sApple\sMusic$/;

async function metaTags(html: string): Promise<Map<string, string>> {
  const { Parser } = await import('htmlparser2');
  const tags = new Map<string, string>();
  new Parser({
    onopentag(tag, { property, name, content }) {
      const key = property ?? name;
      if (tag === 'meta' && key && content && !tags.has(key)) tags.set(key, content.trim());
    },
  }).end(html);
  return tags;
}

/** Seconds, or as in PT3M35S. */
function secondsIn(text = ''): number | null {
  const [, hours = 0, minutes = 0, seconds = 0] =
    /^(?:PT)?(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S?)?$/.exec(text) ?? [];
  return Number(hours) * 3_600 + Number(minutes) * 60 + Number(seconds) || null;
}

function namesIn(tags: Map<string, string>): [artist?: string, title?: string] {
  const heading = tags.get('og:title') ?? '';
  if (ON_SERVICE.test(heading)) {
    // "Title by Artist on Apple Music". Either name may hold a "by" of its own.
    const both = heading.replace(ON_SERVICE, '');
    const title = tags.get('apple:title') ?? /^(.+) by /.exec(both)?.[1] ?? '';
    const rest = both.slice(both.indexOf(title) + title.length);
    return [/^(?: by |»? \()(.+?)\)?$/.exec(rest)?.[1], title];
  }
  // "Artist · Album · Song · 2020"
  const facts = (tags.get('og:description') ?? '').split(/\s[·•]\s/);
  const described = facts.some((fact) => KIND.test(fact))
    ? facts.find((fact) => !KIND.test(fact))
    : undefined;
  return [tags.get('music:musician_description') ?? described, heading];
}

/** The track that a streaming service's page is about, if it names both artist and title. */
export async function readOpenGraph(html: string): Promise<TrackPage | undefined> {
  const tags = await metaTags(html);
  if (COLLECTION.test(tags.get('og:type') ?? '')) throw new JobFailure('playlist');
  const [artist, title] = namesIn(tags).map((name) => name?.slice(0, MAX_NAME_LENGTH));
  if (!artist || !title) return undefined;
  const durationSeconds = secondsIn(tags.get('music:duration') ?? tags.get('music:song:duration'));
  return { track: { artist, title, durationSeconds }, coverUrl: tags.get('og:image') };
}
