import type { JobContext } from './job-context.ts';
import { JobFailure } from './job-failure.ts';
import { inMemoryTurn } from './memory-turn.ts';
import { runProgram, type RunContext } from './run-program.ts';

/** Containers that hold their own data. Playlists (hls, concat, dash) can name any local file. */
const FORMATS = {
  media: 'mov,matroska,mpegts,mpeg,flv,avi,asf,gif,mp3,aac,ogg,flac,wav',
  image: 'jpeg_pipe,png_pipe,webp_pipe',
};
export type InputKind = keyof typeof FORMATS;

/** Each thread holds frames of its own. */
export const THREADS = ['-threads', '2'];

export const PICTURE_ENCODER = 'libx264';

/** The only way to name a file to ffmpeg or ffprobe. */
export function input(file: string, kind: InputKind = 'media'): string[] {
  return [
    ...['-protocol_whitelist', 'file', '-format_whitelist', FORMATS[kind]],
    ...[...THREADS, '-i', `file:${file}`],
  ];
}

/** Name inputs with `input`. Returns how many seconds it wrote. A failure is `not-media`. */
export async function runFfmpeg(
  args: string[],
  context: RunContext & Pick<JobContext, 'turnDir'>,
  onProgress?: (seconds: number) => void,
): Promise<number> {
  let seconds = 0;
  const onLine = (line: string): void => {
    const microseconds = /^out_time_us=(\d+)$/.exec(line)?.[1];
    if (microseconds === undefined) return;
    seconds = Number(microseconds) / 1e6;
    onProgress?.(seconds);
  };
  const command = ['ffmpeg', '-nostdin', '-y', '-v', 'error', '-progress', 'pipe:1', ...args];
  const { ok, stderr } = await runProgram(
    args.includes(PICTURE_ENCODER) ? inMemoryTurn(command, context) : command,
    context,
    { onLine },
  );
  if (!ok) throw new JobFailure('not-media', stderr);
  return seconds;
}
