const FETCHABLE = "[protocol~='^(https?|m3u8(_native)?|http_dash_segments)$']";
const PLAYABLE = "[vcodec~=?'^(avc|h264)']";

/** A format of unknown size passes. */
function within(bytes: number): string {
  const most = Math.floor(bytes);
  return `${FETCHABLE}[filesize<=?${most}][filesize_approx<=?${most}]`;
}

/**
 * yt-dlp's options for the best H.264 up to `quality` that fits Telegram, or else our own limit.
 * Another codec is the last resort: re-encoding takes minutes of a small server's time.
 */
export function videoFormats(quality: number, fitBytes: number, maxBytes: number): string[] {
  const choices = [Math.min(fitBytes, maxBytes), maxBytes].flatMap((bytes) => [
    `bv*${PLAYABLE}${within(bytes * 0.8)}+ba${within(bytes * 0.19)}`,
    `b${PLAYABLE}${within(bytes * 0.99)}`,
  ]);
  const rest = [`bv*${FETCHABLE}+ba${FETCHABLE}`, `b${FETCHABLE}`, `b*${FETCHABLE}`];
  const order = `vcodec:h264,res:${quality},acodec:aac`;
  return ['--format', [...choices, ...rest].join('/'), '--format-sort', order];
}

/** For the sound alone. Where it comes only with a picture, a small picture will do. */
export function audioFormats(fitBytes: number): string[] {
  const choices = [`ba${within(fitBytes * 0.99)}`, `ba${FETCHABLE}`, `b${FETCHABLE}`];
  return ['--format', choices.join('/'), '--format-sort', 'acodec:aac,res:360'];
}
