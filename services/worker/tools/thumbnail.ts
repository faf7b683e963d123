import { stat } from 'node:fs/promises';
import { input, runFfmpeg, type InputKind } from './ffmpeg.ts';
import type { RunContext } from './run-program.ts';

/** Telegram's limits for a thumbnail. */
const [MAX_SIDE, MAX_BYTES] = [320, 200_000];

const SCALE = `scale='max(2,min(${MAX_SIDE},${MAX_SIDE}*dar))':'max(2,min(${MAX_SIDE},${MAX_SIDE}/dar))',setsar=1`;

/** A JPEG beside `file`, from an image or a video. A result is worth sending without one. */
export async function makeThumbnail(
  { file, kind, atSeconds = 0 }: { file: string; kind: InputKind; atSeconds?: number },
  context: RunContext,
): Promise<string | undefined> {
  const thumbnail = `${file}.jpg`;
  // The nearest key frame will do, and costs the decoding of no other.
  const seek = atSeconds > 0 ? ['-noaccurate_seek', '-ss', atSeconds.toFixed(3)] : [];
  const frame = ['-map', '0:v:0', '-frames:v', '1', '-vf', SCALE, '-pix_fmt', 'yuvj420p'];
  try {
    await runFfmpeg(
      [...seek, ...input(file, kind), ...frame, '-q:v', '4', '-f', 'mjpeg', `file:${thumbnail}`],
      context,
    );
    const { size } = await stat(thumbnail);
    return size > 0 && size <= MAX_BYTES ? thumbnail : undefined;
  } catch {
    context.signal.throwIfAborted();
    return undefined;
  }
}
