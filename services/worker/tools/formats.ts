const FETCHABLE = "[protocol~='^(https?|m3u8(_native)?|http_dash_segments)$']";
const PLAYABLE = "[vcodec~=?'^(avc|h264)']";
/** TikTok lists the song that a post borrows as a format, under one of these two marks. */
const OWN_SOUND = "[format_id!=audio][format_note!^=?'Music track']";

/** Without this, yt-dlp estimates no size for HLS and DASH from their bitrate and duration. */
const ESTIMATE_SIZES = ['--compat-options', 'manifest-filesize-approx'];

type SizeFilter = (bytes: number) => string;
const exactlyWithin: SizeFilter = (bytes) => `[filesize<=${Math.floor(bytes)}]`;
const aboutWithin: SizeFilter = (bytes) => `[filesize_approx<=${Math.floor(bytes)}]`;
/** A format of unknown size passes. */
const maybeWithin: SizeFilter = (bytes) =>
  `[filesize<=?${Math.floor(bytes)}][filesize_approx<=?${Math.floor(bytes)}]`;

function playable(within: SizeFilter, bytes: number): string[] {
  // A manifest seldom gives its sound a bitrate.
  const sound = `ba${FETCHABLE}${maybeWithin(bytes * 0.19)}`;
  return [
    `bv*${PLAYABLE}${FETCHABLE}${within(bytes * 0.8)}+${sound}`,
    `b${PLAYABLE}${FETCHABLE}${within(bytes * 0.99)}`,
  ];
}

/**
 * yt-dlp's options for the best H.264 up to `quality` that is known to fit Telegram, or else may
 * fit it, or else our own limit. Another codec is the last resort: re-encoding takes minutes of a
 * small server's time.
 */
export function videoFormats(quality: number, fitBytes: number, maxBytes: number): string[] {
  const bytes = Math.min(fitBytes, maxBytes);
  const choices = [
    ...[exactlyWithin, aboutWithin, maybeWithin].flatMap((within) => playable(within, bytes)),
    ...playable(maybeWithin, maxBytes),
    ...[`bv*${FETCHABLE}+ba${FETCHABLE}${OWN_SOUND}`, `b${FETCHABLE}`],
    ...[`bv*${FETCHABLE}+ba${FETCHABLE}`, `b*${FETCHABLE}`],
  ];
  const order = `vcodec:h264,res:${quality},+hdr,acodec:aac`;
  return [...ESTIMATE_SIZES, '--format', choices.join('/'), '--format-sort', order];
}

/** For the sound alone. Where it comes only with a picture, a small picture will do. */
export function audioFormats(fitBytes: number): string[] {
  const sound = `ba${FETCHABLE}${OWN_SOUND}`;
  const choices = [
    ...[exactlyWithin, aboutWithin, maybeWithin].map((within) => sound + within(fitBytes * 0.99)),
    ...[sound, `b${FETCHABLE}`, `ba${FETCHABLE}`],
  ];
  return [...ESTIMATE_SIZES, '--format', choices.join('/'), '--format-sort', 'acodec:aac,res:360'];
}
