import { readFileSync } from 'node:fs';
import { packagePath } from '../../services/platform/package-path.ts';
import { DEFAULT_IMAGES } from './default-images.ts';
import type { StackSettings } from './settings.ts';

/** `3.14.0` of `mirror.example.com:5000/prometheus:v3.14.0-busybox@sha256:…`, or nothing. */
const versionOf = (image: string): string => /^[^@]*:v?(\d[\d.]*)[^/]*$/.exec(image)?.[1] ?? '';

/** Only the numbers that both give count: the tag `1` moves on by itself, and is not behind `1.30`. */
function isBehind(pinned: string, shipped: string): boolean {
  const [ours, theirs] = [pinned, shipped].map((text) => (text.match(/\d+/g) ?? []).map(Number));
  const gaps = ours!.slice(0, theirs!.length).map((number, place) => number - theirs![place]!);
  return (gaps.find((gap) => gap !== 0) ?? 0) < 0;
}

/** A sentence for each setting that holds something at an older version than Talon ships. */
export function outdatedPins({
  images,
  ytDlpVersion = '',
}: Pick<StackSettings, 'images' | 'ytDlpVersion'>): string[] {
  const sentence = (key: string, pinned: string, shipped: string, advice: string): string =>
    `The setting ${key} is ${pinned}, and this version of Talon ships ${shipped}. ${advice}`;
  const sentences = Object.entries(DEFAULT_IMAGES).flatMap(([name, shipped]) => {
    const pinned = images[name as keyof typeof DEFAULT_IMAGES];
    if (!isBehind(versionOf(pinned), versionOf(shipped))) return [];
    const advice =
      name === 'postgres'
        ? 'See docs/upgrade.md#move-to-a-new-major-version-of-postgres.'
        : `Raise it, or type: pulumi config rm --path images.${name}`;
    return [sentence(`images.${name}`, pinned, shipped, advice)];
  });
  const requirements = readFileSync(packagePath('infra/docker/base/yt-dlp.txt'), 'utf8');
  const ytDlp = /^yt-dlp==(\S+)/m.exec(requirements)![1]!;
  if (!isBehind(ytDlpVersion, ytDlp)) return sentences;
  const advice = 'Type: pulumi config rm ytDlpVersion';
  return [...sentences, sentence('ytDlpVersion', ytDlpVersion, ytDlp, advice)];
}
